package raw

import "reflect"

// eachLeaf visits each part of a type that is neither an array nor a struct, in the order of memory. Like ==,
// it passes over blank fields. A path is the names of the fields on the way there, each after a dot.
func eachLeaf(t reflect.Type, offset uintptr, path string, visit func(t reflect.Type, offset uintptr, path string)) {
	switch t.Kind() {
	case reflect.Array:
		for i := range uintptr(t.Len()) {
			eachLeaf(t.Elem(), offset+i*t.Elem().Size(), path, visit)
		}
	case reflect.Struct:
		for field := range t.Fields() {
			if field.Name != "_" {
				eachLeaf(field.Type, offset+field.Offset, path+"."+field.Name, visit)
			}
		}
	default:
		visit(t, offset, path)
	}
}
