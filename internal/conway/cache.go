package conway

import (
	"math"

	"github.com/cgt/cgt/internal/conway/dyadic"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/mem/paged"
)

var turnover = 2

// An orderCache remembers comparisons.
type orderCache struct {
	facts   paged.Array[fact]
	mask    int
	records int
}

// A fact is what is known of g <= h for two shapes, by how far h stands above g.
type fact struct {
	key           uint64
	short, enough dyadic.Number // it fails up to the one, and holds from the other on
}

func (c *orderCache) slot(key uint64) *fact { return c.facts.At(int(scatter(key)) & c.mask) }

func (c *orderCache) record(j *job.Job, key uint64, lead dyadic.Number, holds bool) {
	f := c.slot(key)
	if f.key != key {
		*f = fact{key, math.MinInt64, math.MaxInt64}
	}
	if holds {
		f.enough = lead
	} else {
		f.short = lead
	}
	c.records++
	if c.records > turnover*c.mask {
		c.grow(j)
	}
}

func (c *orderCache) grow(j *job.Job) {
	c.records = 0
	size := c.mask + 1
	c.facts.Grow(j, 2*size)
	c.mask = 2*size - 1
	for i := range size {
		if f := c.facts.At(i); f.key != 0 {
			*c.slot(f.key) = *f
		}
	}
}

func (c *orderCache) release(b *job.Budget) {
	c.facts.Release(b)
	*c = orderCache{}
}
