package conway

import (
	"runtime"
	"slices"
	"weak"

	"github.com/cgt/cgt/internal/job"
)

// A Lease counts the bytes of a Universe's limit that an evaluator holds. The Universe
// does not keep it alive, and once it is garbage the bytes are free again.
type Lease struct {
	*debt
	tidy func(*job.Job)
}

type debt struct {
	charged int64
	scratch job.Account
}

type tenant struct {
	lease weak.Pointer[Lease]
	*debt
}

// NewLease returns a Lease of no bytes. When another's call runs out of memory, tidy gives back what it can.
func (u *Universe) NewLease(tidy func(*job.Job)) *Lease {
	if len(u.tenants) == cap(u.tenants) {
		u.dropTenants()
		u.tenants = slices.Grow(u.tenants, len(u.tenants))
	}
	l := &Lease{new(debt), tidy}
	u.tenants = append(u.tenants, tenant{weak.Make(l), l.debt})
	return l
}

// Scratch returns an account that ends with the Lease.
func (l *Lease) Scratch() *job.Account { return &l.scratch }

// Charge runs work, and puts to the Lease whatever it takes from the budget or gives back.
func (l *Lease) Charge(b *job.Budget, work func()) {
	free := b.Free()
	defer func() { l.charged += free - b.Free() }()
	work()
}

// reclaim frees what the leases other than own do not need. It collects garbage to
// learn which have been dropped, so it is only for a call that would otherwise fail.
func (u *Universe) reclaim(j *job.Job, own *Lease) {
	if len(u.tenants) == 0 || len(u.tenants) == 1 && own != nil {
		return
	}
	runtime.GC()
	u.dropTenants()
	for _, t := range u.tenants {
		if l := t.lease.Value(); l != nil && l != own {
			l.tidy(j)
		}
	}
}

func (u *Universe) dropTenants() {
	u.tenants = slices.DeleteFunc(u.tenants, func(t tenant) bool {
		gone := t.lease.Value() == nil
		if gone {
			t.scratch.Give(u.budget, t.scratch.Held()+t.charged)
		}
		return gone
	})
}
