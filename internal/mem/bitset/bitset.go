// Package bitset has a set of small numbers, a bit each.
package bitset

import (
	"math/bits"
	"sync/atomic"
)

// A Set holds numbers from 0 up to 64 times its length.
type Set []uint64

// Words returns the length of a Set for the numbers below n.
func Words(n int) int { return n/64 + min(n%64, 1) }

// New returns an empty set for the numbers below n.
func New(n int) Set { return make(Set, Words(n)) }

// Has reports whether i is in the set.
func (s Set) Has(i int) bool { return s[i>>6]>>(i&63)&1 != 0 }

// Add puts i in the set.
func (s Set) Add(i int) { s[i>>6] |= 1 << (i & 63) }

// Remove takes i out of the set.
func (s Set) Remove(i int) { s[i>>6] &^= 1 << (i & 63) }

// AddShared is Add for a set that other goroutines add to at the same time.
func (s Set) AddShared(i int) {
	// Most numbers are added again and again, and a load leaves the cache line shared.
	if word, bit := &s[i>>6], uint64(1)<<(i&63); atomic.LoadUint64(word)&bit == 0 {
		atomic.OrUint64(word, bit)
	}
}

// Next returns the least member with lo <= i < hi, or hi if there is none.
func (s Set) Next(lo, hi int) int {
	for ; lo < hi; lo = lo | 63 + 1 {
		if rest := s[lo>>6] >> (lo & 63); rest != 0 {
			return min(lo+bits.TrailingZeros64(rest), hi)
		}
	}
	return hi
}
