package job

// Entered reports whether the calling goroutine is in a call.
func (g *Guard) Entered() bool { return g.owner.Load() == currentGoroutine() }
