package job

// Keeping the trace of a panic that is passed from goroutine to goroutine.
//
// Of two nested panics, recover sees only the later, while a crash prints both. So a
// goroutine that repeats a panic first panics with its origin: the caller gets the value
// as it was, and a crash report has the trace too. But if this goroutine is observed
// in turn, recover cannot show the observer that origin. It finds it in a registry.

import (
	"runtime"
	"runtime/debug"
	"sync"
	"weak"
)

// An origin is the trace of the goroutine where a panic began.
type origin struct {
	trace    string
	repeater string // the function that is on the stack for as long as the panic goes on
}

func (o *origin) Error() string { return "cgt: the panic that follows began in " + o.trace }

// origins has the latest origin that each goroutine has panicked with. Only the
// panic keeps it alive, so nothing stays behind when the user recovers.
var origins = struct {
	sync.Mutex
	byGoroutine map[uintptr]weak.Pointer[origin]
}{byGoroutine: map[uintptr]weak.Pointer[origin]{}}

// panicFrom panics with a value, so that a crash shows the trace as its origin.
func panicFrom(trace string, value any) {
	pc, _, _, _ := runtime.Caller(0)
	o := &origin{trace: trace, repeater: runtime.FuncForPC(pc).Name()}
	register(o, currentGoroutine())
	defer func() { panic(value) }()
	panic(o)
}

func register(o *origin, goroutine uintptr) {
	entry := weak.Make(o)
	runtime.AddCleanup(o, func(goroutine uintptr) {
		origins.Lock()
		defer origins.Unlock()
		if origins.byGoroutine[goroutine] == entry {
			delete(origins.byGoroutine, goroutine)
		}
	}, goroutine)
	origins.Lock()
	defer origins.Unlock()
	origins.byGoroutine[goroutine] = entry
}

// firstTrace returns the trace of the goroutine where the current panic began. A deferred function calls it.
func firstTrace() string {
	goroutine := currentGoroutine()
	origins.Lock()
	o := origins.byGoroutine[goroutine].Value()
	origins.Unlock()
	// The origin of a panic that was recovered stays until the next collection.
	if o != nil && onStack(o.repeater) {
		return o.trace
	}
	return string(debug.Stack())
}

func onStack(function string) bool {
	for size := 64; ; size *= 4 {
		callers := make([]uintptr, size)
		n := runtime.Callers(0, callers)
		for _, pc := range callers[:n] {
			if runtime.FuncForPC(pc-1).Name() == function {
				return true
			}
		}
		if n < size {
			return false
		}
	}
}
