//go:build !purego

package raw

import "hash/maphash"

// runtimeHash returns the hash of *p as a Go map would take it.
func (l *Layout[T]) runtimeHash(seed maphash.Seed, p *T) uint64 { return maphash.Comparable(seed, *p) }
