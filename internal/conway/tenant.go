package conway

import (
	"runtime"
	"slices"
	"weak"

	"github.com/cgt/cgt/internal/job"
)

// A Lease counts the bytes of a Universe's limit that some other owner holds, such as an
// evaluator. Once the owner has dropped the Lease, they are free again.
type Lease struct{ *debt }

type debt struct {
	charged int64
	scratch job.Account
}

type tenant struct {
	lease weak.Pointer[Lease]
	*debt
}

// NewLease returns a Lease of no bytes.
func (u *Universe) NewLease() *Lease {
	if len(u.tenants) == cap(u.tenants) {
		u.dropTenants()
		u.tenants = slices.Grow(u.tenants, len(u.tenants))
	}
	l := &Lease{new(debt)}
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

// evict frees the bytes of every owner that is garbage, and reports whether there were any.
// It collects garbage to find out, so it is only for a call that would otherwise fail.
func (u *Universe) evict() bool {
	if u.budget == nil || len(u.tenants) == 0 {
		return false
	}
	free := u.budget.Free()
	runtime.GC()
	u.dropTenants()
	return u.budget.Free() > free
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
