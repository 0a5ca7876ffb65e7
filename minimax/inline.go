package minimax

// Generic code is compiled in the user's package, where it can inline a helper
// from internal/ only if this package has inlined that helper too. These
// instances see to that, for a small position and a large one. The linker drops them.
var (
	_ = New[int32]
	_ = New[[2]int64]
)
