// Package tabulate holds the solvers that visit every number of an indexer.
package tabulate

import (
	"github.com/cgt/cgt/internal/engine/numbering"
	"github.com/cgt/cgt/internal/engine/rules"
	"github.com/cgt/cgt/internal/engine/table"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/mem/cells"
)

// Unmoves is what the user knows of the moves that lead to a position.
type Unmoves[S comparable] struct {
	Append     func(dst []S, s S) []S // may be nil
	FromLosses bool
}

// Tabulate scores every numbered position: by a sweep if the moves run one way
// in the numbering, and otherwise by retrograde analysis.
func Tabulate[S comparable, O ~uint8](j *job.Job, r *rules.Rules[S, O], ix numbering.Indexer[S], unmoves Unmoves[S]) table.Holdings[S] {
	n := numbering.New(ix)
	t := &tabulation[S, O]{job: j, rules: r, numbering: n, unmoves: unmoves.Append, cells: cells.New(j.Budget, n.Len)}
	j.SetTotal(n.Len)
	for range j.WorkerCount() {
		t.readers = append(t.readers, newReader(j, r, n))
	}
	solved := unmoves.FromLosses && t.eitherWay(t.newLossSweep().sweep) || t.eitherWay(t.sweep)
	if !solved {
		t.analyse()
	}
	return table.Numbered(n, t.cells, t.held)
}

// A tabulation is one Tabulate.
type tabulation[S comparable, O ~uint8] struct {
	job       *job.Job
	rules     *rules.Rules[S, O]
	numbering *numbering.Numbering[S]
	unmoves   func(dst []S, s S) []S
	readers   []*reader[S, O] // one for each worker
	cells     *cells.Array
	held      int
}

// eitherWay tries a sweep up and then down. It clears the table after one that gives up.
func (t *tabulation[S, O]) eitherWay(sweep func(step int) bool) bool {
	for _, step := range [...]int{1, -1} {
		if sweep(step) {
			return true
		}
		t.cells.Release(t.job.Budget)
		t.cells, t.held = cells.New(t.job.Budget, t.numbering.Len), 0
	}
	return false
}
