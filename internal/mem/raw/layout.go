package raw

import (
	"reflect"
	"sync"
)

// A Layout says what values of a comparable type are made of.
type Layout[T comparable] struct{ shape }

type shape struct {
	// Mask, if not nil, has 0xff for each byte that == compares and 0 for
	// padding: two values are equal exactly if these bytes are.
	Mask []byte
	// Integer is true for the integer types, and Signed for the signed ones.
	Integer, Signed bool
	// MayBeNaN is true if a value can be unequal to itself.
	MayBeNaN bool

	mask    []byte    // 0xff for each byte of a number or a pointer that == looks at
	strings []uintptr // the offsets of strings
	boxed   bool      // there is an interface inside
}

var shapes sync.Map // of reflect.Type to shape

// LayoutOf returns the layout of T.
func LayoutOf[T comparable]() Layout[T] {
	t := reflect.TypeFor[T]()
	if known, ok := shapes.Load(t); ok {
		return Layout[T]{known.(shape)}
	}
	zero := reflect.Zero(t)
	s := shape{mask: make([]byte, t.Size()), Integer: zero.CanInt() || zero.CanUint(), Signed: zero.CanInt()}
	eachLeaf(t, 0, "", s.describe)
	if !s.MayBeNaN && s.strings == nil {
		s.Mask = s.mask
	}
	shapes.Store(t, s)
	return Layout[T]{s}
}

func (s *shape) describe(t reflect.Type, offset uintptr, _ string) {
	switch t.Kind() {
	case reflect.String:
		s.strings = append(s.strings, offset)
	case reflect.Interface:
		s.boxed, s.MayBeNaN = true, true
	case reflect.Float32, reflect.Float64, reflect.Complex64, reflect.Complex128:
		s.MayBeNaN = true
		fallthrough
	default:
		// Pointers count as plain bytes: a value that is kept has escaped, and the heap does not move.
		for i := range t.Size() {
			s.mask[offset+i] = 0xff
		}
	}
}

// Flat reports whether no value has heap bytes.
func (l *Layout[T]) Flat() bool { return l.strings == nil && !l.boxed }

// HeapBytes returns the bytes of heap behind the strings and interfaces in *p.
func (l *Layout[T]) HeapBytes(p *T) (bytes int64) {
	if l.boxed {
		return heapBytes(reflect.ValueOf(p).Elem())
	}
	for _, offset := range l.strings {
		bytes += Allocation(len(stringAt(p, offset)))
	}
	return bytes
}

// HeapBytesOfAll returns the sum of the values' heap bytes.
func (l *Layout[T]) HeapBytesOfAll(values []T) (bytes int64) {
	for i := 0; !l.Flat() && i < len(values); i++ {
		bytes += l.HeapBytes(&values[i])
	}
	return bytes
}

func heapBytes(v reflect.Value) (bytes int64) {
	switch v.Kind() {
	case reflect.String:
		return Allocation(v.Len())
	case reflect.Interface:
		if !v.IsNil() {
			return Allocation(int(v.Elem().Type().Size())) + heapBytes(v.Elem())
		}
	case reflect.Array:
		for i := range v.Len() {
			bytes += heapBytes(v.Index(i))
		}
	case reflect.Struct:
		for i := range v.NumField() {
			bytes += heapBytes(v.Field(i))
		}
	}
	return bytes
}

// Allocation estimates what the allocator rounds a size up to.
func Allocation(size int) int64 { return (int64(size) + int64(size)/16 + 15) &^ 15 }
