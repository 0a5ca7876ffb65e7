// Package tablebase solves a game into a folder, for games whose positions do not fit in memory.
//
//	db, err := tablebase.Open("c4-6x5", tablebase.Config[uint64]{
//		Name: "connect four 6x5", Game: g, Starts: []uint64{g.Start()}, Layer: g.Stones,
//	})
//	...
//	defer db.Close()
//	err = db.Solve(ctx) // goes on from where it stopped
//	...
//	result, err := db.Result(g.Start())
//
// The game must have layers: a number for each position that no move lowers, such as the
// stones on a board or the material in chess. Each position must also fit in 64 bits.
//
// Where every move raises the layer, memory does not grow with the game. Moves may also stay in
// their layer and form cycles. Such a layer must fit in memory, at 16 bytes a position.
//
// The answers are those of [cgt.Solve] from the same starts. A solve that
// is interrupted in any way loses only the tasks that it was doing.
//
// [DB.Next] and [DB.Do] hand the work to any scheduler that retries, on machines that share the folder.
// The module github.com/cgt/cgt/tablebase/temporal does that for Temporal.
package tablebase
