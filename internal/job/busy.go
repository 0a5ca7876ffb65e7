package job

// Busy reports whether some goroutine is in a call. It lets readers, of whom there may be many, stay out of the Guard.
func (g *Guard) Busy() bool { return g.owner.Load() != 0 }
