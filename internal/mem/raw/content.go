package raw

import (
	"bytes"
	"hash/maphash"
	"reflect"
	"sync"
	"unsafe"
)

// A Content compares and hashes values of any type by what they hold. It agrees with ==
// wherever that compiles, except that NaN equals NaN. It is safe for many goroutines.
type Content[T any] struct{ *fields }

type fields struct {
	// Reference is "" if assignment copies all of a value. Otherwise it names the first
	// part that two copies would share, as in "a slice in field Board.Rows".
	Reference string

	runs    []run   // of bytes that are compared as they stand
	special []field // strings, floats and interfaces
	seed    maphash.Seed
}

type run struct{ from, to uintptr }

type field struct {
	offset uintptr
	kind   reflect.Kind
	typ    reflect.Type
}

var contents sync.Map // of reflect.Type to *fields

// ContentOf returns the Content of T.
func ContentOf[T any]() Content[T] {
	t := reflect.TypeFor[T]()
	known, ok := contents.Load(t)
	if !ok {
		f := &fields{seed: maphash.MakeSeed()}
		eachLeaf(t, 0, "", f.add)
		known, _ = contents.LoadOrStore(t, f)
	}
	return Content[T]{known.(*fields)}
}

// TypeName returns T as a message names it.
func TypeName[T any]() string { return reflect.TypeFor[T]().String() }

var references = map[reflect.Kind]string{
	reflect.Slice: "a slice", reflect.Map: "a map", reflect.Pointer: "a pointer", reflect.UnsafePointer: "a pointer",
	reflect.Interface: "an interface", reflect.Chan: "a channel", reflect.Func: "a function",
}

func (f *fields) add(t reflect.Type, offset uintptr, path string) {
	kind := t.Kind()
	if what := references[kind]; what != "" && f.Reference == "" {
		f.Reference = what
		if path != "" {
			f.Reference += " in field " + path[1:]
		}
	}
	switch kind {
	case reflect.Complex64:
		eachLeaf(reflect.TypeFor[[2]float32](), offset, path, f.add)
	case reflect.Complex128:
		eachLeaf(reflect.TypeFor[[2]float64](), offset, path, f.add)
	case reflect.String, reflect.Float32, reflect.Float64, reflect.Interface:
		f.special = append(f.special, field{offset, kind, t})
	default:
		if last := len(f.runs) - 1; last >= 0 && f.runs[last].to == offset {
			f.runs[last].to += t.Size()
		} else {
			f.runs = append(f.runs, run{offset, offset + t.Size()})
		}
	}
}

// Equal reports whether *a and *b hold the same.
func (c Content[T]) Equal(a, b *T) bool {
	for _, r := range c.runs {
		if !bytes.Equal(Bytes(a)[r.from:r.to], Bytes(b)[r.from:r.to]) {
			return false
		}
	}
	for _, f := range c.special {
		if f.read(unsafe.Pointer(a)) != f.read(unsafe.Pointer(b)) {
			return false
		}
	}
	return true
}

// Hash returns a hash of what *p holds. It differs from run to run.
func (c Content[T]) Hash(p *T) (sum uint64) {
	const odd = 0x9e3779b97f4a7c15
	for _, r := range c.runs {
		sum = sum*odd + maphash.Bytes(c.seed, Bytes(p)[r.from:r.to])
	}
	for _, f := range c.special {
		v := f.read(unsafe.Pointer(p))
		sum = sum*odd + values.runtimeHash(c.seed, &v)
	}
	return sum
}

// A value is a special field in a form that == compares rightly.
type value struct {
	text   string
	number float64
	isNaN  bool
	boxed  any
}

var values = LayoutOf[value]()

func (f field) read(base unsafe.Pointer) (v value) {
	switch at := unsafe.Add(base, f.offset); f.kind {
	case reflect.String:
		v.text = *(*string)(at)
	case reflect.Float32:
		v.number = float64(*(*float32)(at))
	case reflect.Float64:
		v.number = *(*float64)(at)
	default:
		v.boxed = reflect.NewAt(f.typ, at).Elem().Interface()
	}
	if v.number != v.number {
		return value{isNaN: true}
	}
	return v
}
