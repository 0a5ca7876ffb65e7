package conway

import (
	"math"

	"github.com/cgt/cgt/internal/conway/dyadic"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/mem/paged"
)

const (
	firstEntries = 128
	// The cache doubles once it has been written over so many times. It is read at random, so a small one
	// is the faster: 2 in place of 64 takes twice the time to compare the values born by day 3.
	turnover = 64
	// cacheShare is the part of the memory limit that the cache may have: one in so many.
	cacheShare = 8
)

// An orderCache remembers comparisons, and a new one takes the place of any with the same hash. Its size
// follows the work done, so where it forgets what is needed again, that very work makes it grow.
type orderCache struct {
	entries paged.Array[comparison]
	mask    int  // the entries in use, less 1
	records int  // since it was last due to grow
	starved bool // it could not grow, and no call has begun or game been built since
}

// A comparison is what is known of g <= h for two shapes, by how far h stands above g.
type comparison struct {
	key           uint64
	short, enough dyadic.Number // it fails up to the one, and holds from the other on
}

func (c *orderCache) slot(key uint64) *comparison { return c.entries.At(int(mix(key, 0)) & c.mask) }

// record notes whether g <= h, and reports whether the cache is due to grow.
func (c *orderCache) record(key uint64, lead dyadic.Number, holds bool) bool {
	f := c.slot(key)
	if f.key != key {
		*f = comparison{key, math.MinInt64, math.MaxInt64}
	}
	if holds {
		f.enough = lead
	} else {
		f.short = lead
	}
	c.records++
	return c.records/turnover > c.mask
}

// start gives the cache its first entries.
func (c *orderCache) start(j *job.Job) {
	c.entries.Grow(j, firstEntries)
	c.mask = firstEntries - 1
}

func (c *orderCache) grow(j *job.Job) {
	c.records = 0
	size := c.mask + 1
	if more := bytesOf[comparison](size); 2*more > j.Budget.Limit()/cacheShare || !j.Budget.Fits(2*more) {
		if c.starved {
			// One comparison needs more than the cache can hold, and without it could take exponential time.
			j.Budget.Require(math.MaxInt64)
		}
		c.starved = true
		return
	}
	c.entries.Grow(j, 2*size)
	c.mask = 2*size - 1
	for i := range size {
		j.Poll()
		if f := c.entries.At(i); f.key != 0 {
			*c.slot(f.key) = *f
		}
	}
}

func (c *orderCache) forget() { c.entries.Clear(0, c.entries.Len()) }

func (c *orderCache) release(b *job.Budget) {
	c.entries.Release(b)
	c.mask = 0
	c.records = 0
}
