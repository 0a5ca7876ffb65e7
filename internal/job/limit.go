package job

import (
	"errors"
	"math"
	"time"
)

// ErrLimitReached ends a job at its [Limit]. It is no fault: a search answers with what it has.
var ErrLimitReached = errors.New("the limit is reached")

const (
	// maxGrant is the most steps between two looks at the clock.
	maxGrant = 256
	// slowGrant is the time that the steps of one grant should stay within.
	slowGrant = 200 * time.Microsecond
)

// A Limit is how long a search may go on, in time and in steps, such as nodes or simulations.
// The zero Limit is none.
type Limit struct {
	deadline time.Time
	steps    int64
}

// NewLimit returns a limit whose time starts now. A zero is no limit, and a negative one has been reached.
func NewLimit(duration time.Duration, steps int64) Limit {
	l := Limit{steps: steps}
	if duration != 0 {
		l.deadline = time.Now().Add(duration)
	}
	return l
}

// TimeLeft returns the time to the deadline, which is MaxInt64 if there is none.
func (j *Job) TimeLeft() time.Duration {
	if j.Limit.deadline.IsZero() {
		return math.MaxInt64
	}
	return time.Until(j.Limit.deadline)
}

// PollClock is Poll with a look at the clock. Poll alone waits for a timer, which fires late when every processor is busy.
func (j *Job) PollClock() {
	j.Poll()
	if j.TimeLeft() <= 0 {
		Fail(ErrLimitReached)
	}
}

// A Meter gives one worker its share of the steps of a job's Limit. The zero Meter is ready for a job.
type Meter struct {
	timeLeft time.Duration // at the last grant
	size     int64         // of the last grant
}

// Grant returns how many steps the worker may take before it asks again, or 0 once the limit
// is reached. Grants grow while steps are quick, so that the clock is read seldom but in time.
func (m *Meter) Grant(j *Job) int64 {
	left := j.TimeLeft()
	if left <= 0 {
		return 0
	}
	if m.timeLeft-left > slowGrant {
		m.size /= 8
	}
	m.timeLeft = left
	m.size = min(m.size+m.size/2+1, maxGrant)
	if j.Limit.steps == 0 {
		return m.size
	}
	before := j.granted.Add(m.size) - m.size
	return min(max(j.Limit.steps, before)-before, m.size)
}
