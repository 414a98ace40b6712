// Package plain decides which types a world may store, and hashes and
// describes their values.
//
// A plain type holds only integers and booleans, in any nesting of structs and
// arrays. arche copies components as raw bytes, which hides pointers from the
// garbage collector, and floats give different bits on different CPUs.
package plain

import (
	"fmt"
	"reflect"
	"sync"
	"unsafe"
)

// MaxSize is the most bytes that a plain type may take.
const MaxSize = 1 << 16

// A Layout lists where the numbers of a plain type are, leaving out padding.
type Layout []number

type number struct {
	offset uintptr
	kind   reflect.Kind
}

// layouts saves every new world the reflection: reflect.Type to Layout.
var layouts sync.Map

// Of returns the layout of t, or an error that names the field that is not
// plain. Fields tagged `hash:"-"` or `names` are checked but left out.
func Of(t reflect.Type) (Layout, error) {
	if l, ok := layouts.Load(t); ok {
		return l.(Layout), nil
	}
	if t.Size() > MaxSize {
		return nil, fmt.Errorf("%v takes %d bytes, and the limit is %d", t, t.Size(), MaxSize)
	}
	l, err := Layout{}.add(t, 0, t.String())
	if err == nil {
		layouts.Store(t, l)
	}
	return l, err
}

func (l Layout) add(t reflect.Type, offset uintptr, path string) (_ Layout, err error) {
	switch t.Kind() {
	case reflect.Bool, reflect.Int, reflect.Int8, reflect.Int16, reflect.Int32, reflect.Int64,
		reflect.Uint, reflect.Uint8, reflect.Uint16, reflect.Uint32, reflect.Uint64:
		return append(l, number{offset, t.Kind()}), nil
	case reflect.Array:
		for i := 0; i < t.Len() && t.Size() > 0 && err == nil; i++ {
			l, err = l.add(t.Elem(), offset+uintptr(i)*t.Elem().Size(), path)
		}
		return l, err
	case reflect.Struct:
		for f := range t.Fields() {
			if _, err := parseIndex(f.Tag.Get("names")); err != nil {
				return nil, fmt.Errorf("%s.%s: %w", path, f.Name, err)
			}
			more, err := l.add(f.Type, offset+f.Offset, path+"."+f.Name)
			if err != nil {
				return nil, err
			}
			if f.Name != "_" && f.Tag.Get("hash") != "-" && f.Tag.Get("names") == "" {
				l = more
			}
		}
		return l, nil
	case reflect.Float32, reflect.Float64, reflect.Complex64, reflect.Complex128:
		return nil, fmt.Errorf("%s is a %v, which differs between CPUs: use an integer or a unit of package fixed", path, t)
	default:
		return nil, fmt.Errorf("%s is a %v, which holds a pointer: use integers, booleans, arrays, or an ecs.Entity to refer to another entity", path, t)
	}
}

// Hash digests the value at p. A zero field adds nothing, so appending a field
// to a type keeps old hashes for as long as it stays zero.
func (l Layout) Hash(salt uint64, p unsafe.Pointer) (sum uint64) {
	for _, n := range l {
		salt += Golden
		if v := n.read(p); v != 0 {
			sum += Mix(Mix(salt) ^ v)
		}
	}
	return sum
}

func (n number) read(base unsafe.Pointer) uint64 {
	p := unsafe.Add(base, n.offset)
	switch n.kind {
	case reflect.Int64, reflect.Uint64:
		return *(*uint64)(p)
	case reflect.Int:
		return uint64(*(*int)(p))
	case reflect.Uint:
		return uint64(*(*uint)(p))
	case reflect.Int32, reflect.Uint32:
		return uint64(*(*uint32)(p))
	case reflect.Int16, reflect.Uint16:
		return uint64(*(*uint16)(p))
	default:
		return uint64(*(*uint8)(p))
	}
}

// Golden is the increment of SplitMix64: 2⁶⁴ over the golden ratio.
const Golden = 0x9e3779b97f4a7c15

// Mix is the finaliser of SplitMix64, a bijection that spreads every bit.
func Mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// HashName digests a name.
func HashName(name string) uint64 {
	h := uint64(len(name))
	for i := range len(name) {
		h = Mix(h + Golden + uint64(name[i]))
	}
	return h
}
