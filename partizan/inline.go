package partizan

import (
	// An Evaluator is compiled in the user's package. There it can inline a helper from internal/
	// only if this package imports the helper's package, and has inlined it too.
	_ "github.com/cgt/cgt/internal/engine/rules"
	_ "github.com/cgt/cgt/internal/job"
	_ "github.com/cgt/cgt/internal/mem/paged"
	_ "github.com/cgt/cgt/internal/mem/raw"
	_ "github.com/cgt/cgt/internal/mem/store"
)

// These instances do that inlining, for a small position and a large one. The linker drops them.
var (
	_ = NewEvaluator[int]
	_ = NewEvaluator[[2]int]
)
