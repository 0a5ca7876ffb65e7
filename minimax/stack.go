package minimax

import (
	"math/bits"

	"github.com/cgt/cgt/internal/mem/raw"
	"github.com/cgt/cgt/internal/transposition"
)

// A stack is a line of play, with the moves of each position on it. Frame 1 is the root.
type stack[S comparable] struct {
	ply         int // the top frame
	frames      []frame[S]
	plainMoves  []S // one of these two is used
	scoredMoves []Move[S]
	marks       []mark  // as many; they order the moves of heavy frames
	latest      []int32 // by hash, the top frame with such a position, or 0; a power of two of them

	flat    bool  // positions hold no text
	text    int64 // the bytes of heap behind the positions
	spare   int64 // how far the table's text may grow before the crew must make room
	lacking int   // the number of moves that there was no room to push, or 0
}

// A frame is a position whose moves are being tried. They start where its parent's end.
type frame[S comparable] struct {
	parent, child *frame[S] // the last frame has no child

	key       S
	hash      uint64
	beta      int64
	plainBeta int64               // for each move of a plain game
	best      int64               // of the moves tried
	known     transposition.Entry // what a table had
	nodes     int64               // the worker's count when the frame was opened

	ply     int32               // its index
	earlier int32               // the frame that this one displaced from latest
	end     int32               // of its moves
	at      int32               // the current move
	next    int32               // where to look for the one after; in a heavy frame, the current mark
	first   int32               // the move tried first; in a heavy frame, the first mark that was put off
	gain    int32               // of the current move
	turn    int8                // -1 if the current move passes the turn, and 0 if not
	doubt   transposition.Doubt // of the moves tried
	heavy   bool                // its moves have been made keys, marked and looked up
}

// worth returns the worth of the current move, given the score after it.
func (f *frame[S]) worth(score int64) int64 {
	return int64(f.gain) + (score ^ int64(f.turn)) - int64(f.turn)
}

// A mark is a move's place in the order of a heavy frame.
type mark struct {
	hash  uint64
	at    int32
	worth int32 // by estimate
}

// advance makes the next move of a light frame current, if there is one.
func (f *frame[S]) advance() bool {
	at := f.next
	if at == f.first {
		at++
	}
	f.at, f.next = at, at+1
	return at < f.end
}

// position returns where a move leads.
func (s *stack[S]) position(at int32) *S {
	if s.scoredMoves != nil {
		return &s.scoredMoves[at].To
	}
	return &s.plainMoves[at]
}

// listMoves puts the moves of s on the stack from start on, as many as fit, and returns how many there are.
func (w *worker[S]) listMoves(s *S, start int32) int {
	if w.scored == nil {
		room := w.plainMoves[start:]
		return place(room, w.plain.AppendMoves(room[:0], *s))
	}
	room := w.scoredMoves[start:]
	return place(room, w.scored.AppendMoves(room[:0], *s))
}

// place copies a list to room, unless the game made it there, and returns its length.
func place[M any](room, list []M) int {
	if len(list) > 0 && &list[0] != &room[0] {
		copy(room, list)
	}
	return len(list)
}

// push makes f, which has its hash, the top frame.
func (s *stack[S]) push(f *frame[S]) {
	latest := s.slot(f.hash)
	f.earlier, *latest = *latest, f.ply
	s.ply = int(f.ply)
}

// pop closes the top frame, f. It is due to release unless it is light and holds no text.
func (s *stack[S]) pop(f *frame[S]) {
	*s.slot(f.hash) = f.earlier
	s.ply--
}

// release gives up the claim and the text of a frame that has been popped.
func (w *worker[S]) release(f *frame[S]) {
	if f.heavy && w.crew.claims != nil {
		w.crew.release(f.hash)
	}
	if !w.flat {
		w.addText(-w.weigh(f))
		w.erase(f.parent.end, f.end)
	}
}

// erase lets go of the text behind some of the stack's moves, which nothing counts any more.
func (w *worker[S]) erase(start, end int32) {
	for at := start; at < end; at++ {
		*w.position(at) = *new(S)
	}
}

// hasMoves reports whether s has a move. It may use the stack's moves from start on.
func (w *worker[S]) hasMoves(s *S, start int32) bool {
	count := w.listMoves(s, start)
	if !w.flat {
		w.erase(start, int32(min(int(start)+count, len(w.marks))))
	}
	return count > 0
}

// rekey turns the position after a move into its key.
func (w *worker[S]) rekey(s *S) {
	w.job.Poll()
	key := w.key(*s)
	if w.flat {
		*s = key
		return
	}
	before := w.layout.HeapBytes(s)
	*s = key
	w.addText(w.layout.HeapBytes(s) - before)
}

// weigh returns the bytes of heap behind a frame's moves.
func (w *worker[S]) weigh(f *frame[S]) (bytes int64) {
	for at := f.parent.end; at < f.end; at++ {
		bytes += w.layout.HeapBytes(w.position(at))
	}
	return bytes
}

func (w *worker[S]) addText(bytes int64) {
	w.text += bytes
	w.spare -= bytes
	if w.gained.Text > w.spare {
		w.due = 0
	}
}

func (s *stack[S]) slot(hash uint64) *int32 { return &s.latest[int(hash>>4)&(len(s.latest)-1)] }

// repeats reports whether a key has a frame, in a test that cares.
func (w *worker[S]) repeats(hash uint64, key *S) bool {
	for ply := *w.slot(hash); ply != 0 && w.mode != racing; ply = w.frames[ply].earlier {
		if f := &w.frames[ply]; f.hash == hash && f.key == *key {
			return true
		}
	}
	return false
}

// A room is the lengths of a stack's arrays.
type room struct{ frames, moves int }

var firstRoom = room{frames: 8, moves: 4}

func (s *stack[S]) room() room { return room{len(s.frames), len(s.marks)} }

// wanted returns the room for the push that failed, with 1/thrift more wherever that is short.
func (s *stack[S]) wanted(thrift int) room {
	if s.lacking == 0 {
		return s.room()
	}
	enough := func(have, need int) int {
		if need <= have {
			return have
		}
		return need + need/thrift
	}
	return room{
		frames: enough(len(s.frames), s.ply+2),
		moves:  enough(len(s.marks), int(s.frames[s.ply].end)+s.lacking+1),
	}
}

// latestLen keeps chains short: most lines are, and a miss should find an empty slot.
func (r room) latestLen() int { return 1 << bits.Len(uint(min(16*r.frames, 1000+r.frames/2))) }

// roomBytes returns what a stack's arrays would take.
func (w *worker[S]) roomBytes(r room) int64 {
	move := raw.Size[S]()
	if w.scored != nil {
		move = raw.Size[Move[S]]()
	}
	return int64(r.frames)*int64(raw.Size[frame[S]]()) + int64(r.latestLen())*4 + int64(r.moves)*int64(move+raw.Size[mark]())
}

// bytes returns the heap that the worker would hold with so much room.
func (w *worker[S]) bytes(r room) int64 {
	return int64(raw.Size[worker[S]]()) + w.roomBytes(r) + w.text + w.recentBytes()
}

// enlarge gives the stack more room.
func (w *worker[S]) enlarge(r room) {
	w.lacking = 0
	if len(w.frames) < r.frames {
		w.frames = lengthen(w.frames, r.frames)
		w.link()
	}
	w.marks = lengthen(w.marks, r.moves)
	if w.scored == nil {
		w.plainMoves = lengthen(w.plainMoves, r.moves)
	} else {
		w.scoredMoves = lengthen(w.scoredMoves, r.moves)
	}
	if len(w.latest) < r.latestLen() {
		w.latest = make([]int32, r.latestLen())
		for ply := range w.ply {
			w.push(&w.frames[ply+1])
		}
	}
}

// link joins up the frames of a new array.
func (s *stack[S]) link() {
	for ply := 1; ply < len(s.frames); ply++ {
		parent, f := &s.frames[ply-1], &s.frames[ply]
		parent.child, f.parent = f, parent
		if ply > s.ply {
			f.ply, f.turn = int32(ply), -1
		}
	}
	s.frames[0].heavy = true // so the root is always stored
}

func lengthen[T any](s []T, n int) []T {
	if n <= len(s) {
		return s
	}
	longer := make([]T, n)
	copy(longer, s)
	return longer
}

// begin sets the worker to a new test of a key that has moves.
func (w *worker[S]) begin(key S, t test) {
	w.unwind(0)
	w.root, w.test = key, t
	w.done, w.wasted, w.lacking = false, 0, 0
	w.threshold = heavyWork * effortScale
	if w.sorts() {
		w.threshold = sortedWork * effortScale
	}
}

// unwind closes the frames above a ply, and learns nothing from them.
func (w *worker[S]) unwind(ply int) {
	for w.ply > ply {
		f := &w.frames[w.ply]
		w.pop(f)
		w.release(f)
	}
}
