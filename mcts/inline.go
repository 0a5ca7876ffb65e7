package mcts

// Generic code is compiled in the user's package, where it can inline a helper from internal/
// only if this package has inlined that helper too. This instance sees to that. The linker drops it.
var _ = New[int32, int32]
