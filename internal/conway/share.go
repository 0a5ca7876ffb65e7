package conway

import (
	"runtime"
	"slices"
	"weak"

	"github.com/cgt/cgt/internal/job"
)

// A Share counts the bytes of a Universe's limit that an evaluator holds. The Universe
// does not keep it alive, and once it is garbage the bytes are free again.
type Share struct {
	*shareBytes
	shrink func(j *job.Job, keep func(Ref))
}

type shareBytes struct {
	charged int64
	scratch job.Account
}

// A shareRecord is what a Universe knows of a Share, also after that is gone.
type shareRecord struct {
	share weak.Pointer[Share]
	*shareBytes
}

// NewShare returns a Share of no bytes. In a collection, shrink gives back
// what the evaluator can do without, and calls keep for each game that it still holds.
func (u *Universe) NewShare(shrink func(j *job.Job, keep func(Ref))) *Share {
	defer u.Leave(u.Enter())
	if len(u.shares) == cap(u.shares) {
		u.closeDroppedShares()
		u.shares = slices.Grow(u.shares, len(u.shares))
	}
	s := &Share{new(shareBytes), shrink}
	u.shares = append(u.shares, shareRecord{weak.Make(s), s.shareBytes})
	return s
}

// Scratch returns an account that ends with the Share.
func (s *Share) Scratch() *job.Account { return &s.scratch }

// Charge runs work, and puts to the Share whatever it takes from the budget or gives back.
func (s *Share) Charge(b *job.Budget, work func()) {
	free := b.Free()
	defer func() { s.charged += free - b.Free() }()
	work()
}

// shrinkShares frees what the evaluators do not need. It runs Go's collector to learn
// which have been dropped, so it is only for a call that would otherwise fail.
func (u *Universe) shrinkShares(keep func(Ref)) {
	if len(u.shares) == 0 {
		return
	}
	runtime.GC()
	u.closeDroppedShares()
	for _, r := range u.shares {
		if s := r.share.Value(); s != nil {
			s.shrink(u.job, keep)
		}
	}
}

func (u *Universe) closeDroppedShares() {
	u.shares = slices.DeleteFunc(u.shares, func(r shareRecord) bool {
		dropped := r.share.Value() == nil
		if dropped {
			r.scratch.Give(u.budget, r.scratch.Held()+r.charged)
		}
		return dropped
	})
}
