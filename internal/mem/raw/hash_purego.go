//go:build purego

package raw

import (
	"hash/maphash"
	"reflect"
)

// runtimeHash returns the hash of *p as a Go map would take it. Under this build tag
// maphash.Comparable panics at a nil interface, so it is given only the leaves.
func (l *Layout[T]) runtimeHash(seed maphash.Seed, p *T) uint64 {
	if !l.boxed {
		return maphash.Comparable(seed, *p)
	}
	var h maphash.Hash
	h.SetSeed(seed)
	value := *p // so that p need not escape
	writeValue(&h, reflect.ValueOf(&value).Elem())
	return h.Sum64()
}

func writeValue(h *maphash.Hash, v reflect.Value) {
	switch kind := v.Kind(); {
	case kind == reflect.Invalid: // inside a nil interface
	case kind == reflect.Interface:
		writeValue(h, v.Elem())
	case kind == reflect.Array:
		for i := range v.Len() {
			writeValue(h, v.Index(i))
		}
	case kind == reflect.Struct:
		for field, inner := range v.Fields() {
			if field.Name != "_" {
				writeValue(h, inner)
			}
		}
	case kind == reflect.String:
		maphash.WriteComparable(h, v.String())
	case kind == reflect.Bool:
		maphash.WriteComparable(h, v.Bool())
	case kind == reflect.Pointer, kind == reflect.UnsafePointer, kind == reflect.Chan:
		maphash.WriteComparable(h, v.UnsafePointer())
	case v.CanInt():
		maphash.WriteComparable(h, v.Int())
	case v.CanUint():
		maphash.WriteComparable(h, v.Uint())
	case v.CanFloat():
		maphash.WriteComparable(h, v.Float())
	case v.CanComplex():
		maphash.WriteComparable(h, v.Complex())
	default:
		panic("cgt: hash of unhashable type " + v.Type().String())
	}
}
