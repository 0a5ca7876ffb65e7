package minimax

import (
	// Generic code is compiled in the user's package. There it can inline a helper from
	// internal/ only if this package imports the helper's package, and has inlined it too.
	_ "github.com/cgt/cgt/internal/graph/score"
	_ "github.com/cgt/cgt/internal/mem/raw"
	_ "github.com/cgt/cgt/internal/transposition"
)

// These instances do that inlining, for a small position and a large one. The linker drops them.
var (
	_ = New[int32]
	_ = NewBot[[2]int64, int32]
)
