package raw

import (
	"cmp"
	"hash/maphash"
	"math"
	"reflect"
	"slices"
	"unsafe"
)

// A Snapshot is a hash of all that a value holds or refers to, field by field. Where the data lie
// does not count, nor what lies past the length of a slice, nor what is inside a function or a channel.
type Snapshot struct {
	// Work counts the steps that it took.
	Work int

	typ    reflect.Type
	hashes []uint64 // one for each field of a struct, or else one
}

// TakeSnapshot returns the snapshot of *p.
func TakeSnapshot[T any](p *T) Snapshot {
	v, w := reflect.ValueOf(p).Elem(), walk{}
	s := Snapshot{typ: v.Type()}
	if v.Kind() == reflect.Struct {
		for i := range v.NumField() {
			s.hashes = append(s.hashes, w.hash(v.Field(i)))
		}
	} else {
		s.hashes = []uint64{w.hash(v)}
	}
	s.Work = w.work
	return s
}

// Difference returns "" if two snapshots of one type are the same. Otherwise it
// names what differs, as "field Cells" or, if that type is no struct, "the position".
func (s Snapshot) Difference(other Snapshot) string {
	for i, hash := range s.hashes {
		switch {
		case hash == other.hashes[i]:
		case s.typ.Kind() != reflect.Struct:
			return "the position"
		default:
			return "field " + s.typ.Field(i).Name
		}
	}
	return ""
}

var snapshotSeed = maphash.MakeSeed()

type walk struct {
	work    int
	shallow bool                // it follows no reference
	seen    map[referent]uint64 // 0 while it is being hashed, which ends a cycle
}

// A referent is what a pointer, a map or a slice refers to.
type referent struct {
	at     unsafe.Pointer
	typ    reflect.Type
	length int
}

func chain(sum, next uint64) uint64 { return maphash.Comparable(snapshotSeed, [2]uint64{sum, next}) }

func (w *walk) hash(v reflect.Value) (sum uint64) {
	w.work++
	switch kind := v.Kind(); {
	case v.CanInt():
		return uint64(v.Int())
	case v.CanUint():
		return v.Uint()
	case v.CanFloat():
		return math.Float64bits(v.Float())
	case v.CanComplex():
		return chain(math.Float64bits(real(v.Complex())), math.Float64bits(imag(v.Complex())))
	case kind == reflect.String:
		w.work += v.Len() / 64
		return maphash.String(snapshotSeed, v.String())
	case kind == reflect.Array:
		return w.hashElements(v)
	case kind == reflect.Struct:
		for i := range v.NumField() {
			sum = chain(sum, w.hash(v.Field(i)))
		}
		return sum
	case !v.IsValid() || v.IsZero(), (kind == reflect.Slice || kind == reflect.Map) && v.Len() == 0:
		return 0
	case kind == reflect.Interface:
		return chain(maphash.String(snapshotSeed, v.Elem().Type().String()), w.hash(v.Elem()))
	case !w.shallow && (kind == reflect.Pointer || kind == reflect.Map || kind == reflect.Slice):
		return w.hashReferent(v)
	}
	return 1 // true, or a reference that is not followed
}

func (w *walk) hashReferent(v reflect.Value) (sum uint64) {
	key := referent{at: v.UnsafePointer(), typ: v.Type()}
	if v.Kind() == reflect.Slice {
		key.length = v.Len()
	}
	if known, ok := w.seen[key]; ok {
		return known
	}
	if w.seen == nil {
		w.seen = map[referent]uint64{}
	}
	w.seen[key] = 0
	switch v.Kind() {
	case reflect.Pointer:
		sum = chain(1, w.hash(v.Elem()))
	case reflect.Slice:
		sum = w.hashElements(v)
	default:
		sum = w.hashEntries(v)
	}
	w.seen[key] = sum
	return sum
}

func (w *walk) hashElements(v reflect.Value) (sum uint64) {
	if v.Len() > 0 && v.Index(0).CanAddr() && v.Index(0).Kind() <= reflect.Complex128 { // booleans and numbers
		size := v.Len() * int(v.Type().Elem().Size())
		w.work += size / 64
		return maphash.Bytes(snapshotSeed, unsafe.Slice((*byte)(v.Index(0).Addr().UnsafePointer()), size))
	}
	for i := range v.Len() {
		sum = chain(sum, w.hash(v.Index(i)))
	}
	return sum
}

// hashEntries takes a map in the order of its keys, since the hash of a cycle depends on where it is entered.
func (w *walk) hashEntries(v reflect.Value) (sum uint64) {
	type entry struct {
		order      uint64
		key, value reflect.Value
	}
	var entries []entry
	for key, value := range v.Seq2() {
		glance := walk{shallow: true}
		entries = append(entries, entry{glance.hash(reflect.Indirect(key)), key, value})
	}
	slices.SortFunc(entries, func(a, b entry) int { return cmp.Compare(a.order, b.order) })
	for _, e := range entries {
		sum += chain(w.hash(e.key), w.hash(e.value)) // a sum, in case two keys tie
	}
	return sum
}
