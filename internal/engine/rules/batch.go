package rules

import (
	"github.com/cgt/cgt/internal/graph/score"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/mem/paged"
	"github.com/cgt/cgt/internal/mem/raw"
)

// A batch is full at either of these.
const (
	batchMoves = 1024
	batchBytes = 1 << 18 // of the moves, or behind their strings
)

// BatchLen returns how many positions of type S are worth working on together.
func BatchLen[S comparable]() int { return min(batchBytes/(raw.Size[S]()+1)+1, batchMoves) }

// A Batch holds the moves of several positions end to end, so that they can be
// hashed or numbered in one tight loop. Start must come before its first use in a job.
//
// Its loops keep their state in the batch: Go saves and restores every local
// variable around each call of the rules.
type Batch[S comparable, O ~uint8] struct {
	Positions []S
	Moves     []S
	Ends      []int         // where the moves of each position end
	Best      []score.Score // after Expand: what stands for each position's end, or else score.LostEnd

	job   *job.Job
	rules *Rules[S, O]
	game  Game[S, O]
	room  []S // of which Moves is the start
	// A list needs no further look if it lies in the room and ends before this.
	// It is 0 where lists must be weighed.
	quickEnd  int
	heapBytes int64

	roomBuffer paged.Buffer[S]
	endsBuffer paged.Buffer[int]
	bestBuffer paged.Buffer[score.Score]
	strings    job.Account
}

// Start readies the batch for a job.
func (b *Batch[S, O]) Start(j *job.Job, r *Rules[S, O]) { b.job, b.rules, b.game = j, r, r.Game }

// Expand replaces the batch by the moves of as many of the positions as fit, at least one.
func (b *Batch[S, O]) Expand(positions []S) {
	b.begin(positions)
	b.Best = b.bestBuffer.Sized(b.job.Budget, len(positions))
	for i := 0; i < len(b.Positions); i++ {
		b.job.Poll()
		if outcome, over := b.game.Over(b.Positions[i]); over {
			b.Ends[i] = len(b.Moves)
			b.Best[i] = b.rules.EndScore(b.Positions[i], outcome).EndMove()
			continue
		}
		listed := b.game.AppendMoves(b.Moves[len(b.Moves):], b.Positions[i])
		b.Best[i] = score.LostEnd
		if b.inPlace(len(b.Moves), listed) {
			b.Moves = b.Moves[:len(b.Moves)+len(listed)]
			b.Ends[i] = len(b.Moves)
			continue
		}
		b.add(i, listed)
		if len(listed) == 0 {
			b.Best[i] = b.rules.Stuck.EndMove()
		}
	}
	b.Best, b.Ends = b.Best[:len(b.Positions)], b.Ends[:len(b.Positions)]
}

// Gather is Expand for any list, such as the unmoves, with no question to Over. It leaves Best alone.
func (b *Batch[S, O]) Gather(list func(dst []S, s S) []S, positions []S) {
	b.begin(positions)
	for i := 0; i < len(b.Positions); i++ {
		b.job.Poll()
		if listed := list(b.Moves[len(b.Moves):], b.Positions[i]); b.inPlace(len(b.Moves), listed) {
			b.Moves = b.Moves[:len(b.Moves)+len(listed)]
			b.Ends[i] = len(b.Moves)
		} else {
			b.add(i, listed)
		}
	}
	b.Ends = b.Ends[:len(b.Positions)]
}

// ToKeys replaces the moves by their keys.
func (b *Batch[S, O]) ToKeys() {
	if b.rules.NeedsKey() {
		b.rules.ToKeys(b.job, b.Moves)
	}
}

// Room returns the dst for a single list, which Own then takes in.
func (b *Batch[S, O]) Room() []S { return b.room[:0] }

// Own returns a single list in the batch's memory, where it may be changed and outlasts calls of the rules.
func (b *Batch[S, O]) Own(listed []S) []S {
	if !b.inPlace(0, listed) {
		b.heapBytes = 0
		return b.copyIn(0, listed)
	}
	return listed
}

func (b *Batch[S, O]) begin(positions []S) {
	b.Positions, b.Moves, b.heapBytes = positions, b.room[:0], 0
	b.Ends = b.endsBuffer.Sized(b.job.Budget, len(positions))
}

// inPlace reports the usual case: the rules put a list in the room that they were given, which is not full.
func (b *Batch[S, O]) inPlace(at int, listed []S) bool {
	return len(listed) > 0 && at+len(listed) < b.quickEnd && &listed[0] == &b.room[at]
}

// add takes in any list as that of position i. A full batch ends with i.
func (b *Batch[S, O]) add(i int, listed []S) {
	b.Moves = b.copyIn(len(b.Moves), listed)
	b.Ends[i] = len(b.Moves)
	if len(b.Moves) >= BatchLen[S]() || b.heapBytes >= batchBytes {
		b.Positions = b.Positions[:i+1]
	}
}

// copyIn puts a list at a place in the room, and returns the room up to its end.
// The rules may have outgrown the room, or returned a slice of their own.
func (b *Batch[S, O]) copyIn(at int, listed []S) []S {
	end := at + len(listed)
	if end >= len(b.room) {
		room := b.roomBuffer.Sized(b.job.Budget, end+min(len(listed), BatchLen[S]())+1)
		b.room = room[:cap(room)]
		if b.rules.Layout.Flat() {
			b.quickEnd = min(len(b.room), BatchLen[S]())
		}
	}
	copy(b.room[at:], listed) // which costs nothing if it is there already
	if !b.rules.Layout.Flat() {
		b.heapBytes += b.rules.Layout.HeapBytesOfAll(listed)
		b.strings.Resize(b.job.Budget, b.heapBytes)
	}
	return b.room[:end]
}

// Bytes returns the memory of the moves.
func (b *Batch[S, O]) Bytes() int64 { return int64(len(b.Moves))*int64(raw.Size[S]()) + b.heapBytes }

// Release lets go of the job, and gives the batch's memory back to the budget.
func (b *Batch[S, O]) Release(budget *job.Budget) {
	b.roomBuffer.Release(budget)
	b.endsBuffer.Release(budget)
	b.bestBuffer.Release(budget)
	b.strings.Close(budget)
	*b = Batch[S, O]{}
}
