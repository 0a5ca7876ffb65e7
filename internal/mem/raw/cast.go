package raw

import "unsafe"

// Cast returns p as a pointer to a type that the caller knows to have the same underlying type.
// It is for generic code, which cannot say that of its type parameters in only one of its branches.
func Cast[To, From any](p *From) *To { return (*To)(unsafe.Pointer(p)) }
