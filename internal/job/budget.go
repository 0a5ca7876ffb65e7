package job

import (
	"fmt"
	"math"
	"math/bits"
	"runtime"
	"sync/atomic"
)

// DefaultMemory returns the limit that a MaxMemory of 0 stands for: 4 GiB, or 1 GiB
// where addresses have 32 bits, as they do in WebAssembly.
func DefaultMemory() int64 {
	if bits.UintSize == 32 || runtime.GOARCH == "wasm" {
		return 1 << 30
	}
	return 4 << 30
}

// DefaultSearchMemory takes its place for a search that goes on once its memory is full.
const DefaultSearchMemory = 256 << 20

// RaiseLimit is the advice for work that is known to end.
const RaiseLimit = "raise Options.MaxMemory"

// A Budget counts live bytes against a limit. They are taken through an [Account].
// A nil Budget has no limit.
type Budget struct {
	limit  int64
	advice string
	used   atomic.Int64
	ranOut atomic.Bool
}

// NewBudget returns the budget that a MaxMemory option asks for. The advice ends
// the message of its ErrLimit, and says what would help.
func NewBudget(maxMemory int64, advice string) *Budget {
	switch {
	case maxMemory < 0:
		return nil
	case maxMemory == 0:
		maxMemory = DefaultMemory()
	}
	return &Budget{limit: maxMemory, advice: advice}
}

// Limit returns the most bytes that may be live.
func (b *Budget) Limit() int64 {
	if b == nil {
		return math.MaxInt64
	}
	return b.limit
}

// Free returns the bytes that can still be taken.
func (b *Budget) Free() int64 {
	if b == nil {
		return math.MaxInt64
	}
	return b.limit - b.used.Load()
}

// Fits reports whether so many more bytes are within the limit.
func (b *Budget) Fits(bytes int64) bool { return bytes <= b.Free() }

// Require ends the job unless so many more bytes are within the limit.
func (b *Budget) Require(bytes int64) {
	if !b.Fits(bytes) {
		b.ranOut.Store(true)
		Fail(fmt.Errorf("%w: more than %d bytes of memory are needed; %s", ErrLimit, b.limit, b.advice))
	}
}

// RanOut reports whether the budget has ended a job since RanOut was last called.
func (b *Budget) RanOut() bool { return b != nil && b.ranOut.Swap(false) }

// An Account is the bytes of a budget that one owner holds. The zero Account holds
// none, and each call must name the same budget. Workers may share one, except to Resize.
type Account struct{ held atomic.Int64 }

// Held returns the bytes in the account.
func (a *Account) Held() int64 { return a.held.Load() }

// Take adds bytes that are about to be allocated. If they do not fit, it adds none and ends the job.
func (a *Account) Take(b *Budget, bytes int64) {
	b.Require(bytes)
	a.add(b, bytes)
}

// Owe adds bytes that are live already. If they do not fit, it then ends the job.
func (a *Account) Owe(b *Budget, bytes int64) {
	a.add(b, bytes)
	b.Require(0)
}

// Borrow adds bytes whether or not they fit. It is for an owner that can make room later, when Free is negative.
func (a *Account) Borrow(b *Budget, bytes int64) { a.add(b, bytes) }

// Give returns bytes to the budget.
func (a *Account) Give(b *Budget, bytes int64) { a.add(b, -bytes) }

// Resize takes or gives bytes so that the account holds so many.
func (a *Account) Resize(b *Budget, bytes int64) {
	if change := bytes - a.Held(); change > 0 {
		a.Take(b, change)
	} else if change < 0 {
		a.Give(b, -change)
	}
}

// Close gives everything back. The account can be used again.
func (a *Account) Close(b *Budget) { a.Resize(b, 0) }

func (a *Account) add(b *Budget, bytes int64) {
	a.held.Add(bytes)
	if b != nil {
		b.used.Add(bytes)
	}
}
