package match

// Generic code is compiled in the user's package, where it can inline a helper
// from internal/ only if this package has inlined that helper too. These
// instances see to that. The linker drops them.
var (
	_ = ToGame[[2]int, int]
	_ = FromGame[int]
)
