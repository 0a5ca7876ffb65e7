package layered

import (
	"sync"
	"sync/atomic"

	"github.com/cgt/cgt/internal/job"
)

// A meter counts positions for the reports of progress. Each counts half when it is found
// and half when it is scored, so the count only rises, and ends at the number of positions.
type meter struct {
	report func(done, total int64) // may be nil

	halves atomic.Int64 // by the steps that are over, and by this process in the current one
	total  atomic.Int64 // 0 until all are found

	reporting sync.Mutex
	reporter  job.Guard
	shown     int64
}

// begin sets the count to that of a step that has just begun.
func (m *meter) begin(s *stage) {
	m.halves.Store(s.positions + s.scored)
	if !s.Phase.ascends() {
		m.total.Store(s.positions)
	}
}

func (m *meter) add(positions int) { m.halves.Add(int64(positions)) }

// finish reports that all the positions are done.
func (m *meter) finish(positions int64) {
	m.halves.Store(2 * positions)
	m.total.Store(positions)
	m.show()
}

// reportingHere reports whether the caller is inside a report.
func (m *meter) reportingHere() bool { return m.reporter.Entered() }

// show makes a report, unless another call is making one.
func (m *meter) show() {
	if m.report == nil || !m.reporting.TryLock() {
		return
	}
	defer m.reporting.Unlock()
	defer m.reporter.Leave(m.reporter.Enter("Progress"))
	m.shown = max(m.shown, m.halves.Load()/2)
	total := m.total.Load()
	if total > 0 {
		m.shown = min(m.shown, total) // a task that was begun twice has counted twice
	}
	m.report(m.shown, total)
}
