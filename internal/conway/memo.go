package conway

import "github.com/cgt/cgt/internal/job"

// A memo is a Go map that counts against a budget, for keys that are too long for a table.
type memo[K comparable, V any] struct {
	known   map[K]V
	account job.Account
}

// put adds a key that is new. If that fails, the memo is as it was.
func (m *memo[K, V]) put(b *job.Budget, key K, value V) {
	// A map has a control byte for each slot, and just after it grows only 7 of 16 slots are in use.
	m.account.Take(b, (bytesOf[K](1)+bytesOf[V](1)+1)*16/7)
	if m.known == nil {
		m.known = map[K]V{}
	}
	m.known[key] = value
}

// release empties the memo.
func (m *memo[K, V]) release(b *job.Budget) {
	m.known = nil
	m.account.Close(b)
}
