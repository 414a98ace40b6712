package plain

import (
	"cmp"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"sync"
	"unsafe"
)

// A Schema describes a plain type by its names, for saving.
type Schema struct {
	// Name is the type's in a save: its Go name, unless a blank field has the tag
	// save. Was is an earlier one, from that field's tag was.
	Name, Was string
	Size      uintptr
	Fields    []Field
	// Indexes are those of Fields that have a List.
	Indexes []Field
}

// A Field is one number of a type, or the same number in each element of arrays.
type Field struct {
	// Path is as in "Parts[].Pos.X". Was is the path by the fields' earlier names.
	Path, Was string
	// Unit is what the number counts, where its type or tag says: a number
	// must not be loaded into a field with another.
	Unit string
	// Optional is from the tag `save:"optional"`: nothing is amiss if a save lacks it.
	Optional bool
	// Dims are the lengths of the arrays on its path, and Offsets has the place
	// of each element, the last dimension running fastest.
	Dims    []int
	Offsets []uintptr
	Number
	Index
}

// An Index is what a tag `names` says of a field.
type Index struct {
	List string
	From int64 // the value that stands for the first name
	Zero bool  // it becomes 0 if its name is gone
}

// A Number is a size of integer. A bool is one from 0 to 1.
type Number struct {
	Size     uintptr
	Signed   bool
	Min, Max int64 // a uint64 above math.MaxInt64 counts as negative
}

// Read returns the number at p.
func (n *Number) Read(p unsafe.Pointer) int64 {
	var v int64
	switch n.Size {
	case 8:
		return *(*int64)(p)
	case 4:
		v = int64(*(*int32)(p))
	case 2:
		v = int64(*(*int16)(p))
	default:
		v = int64(*(*int8)(p))
	}
	if !n.Signed {
		v &= 1<<(8*n.Size) - 1
	}
	return v
}

// Write stores v, which must fit, at p.
func (n *Number) Write(p unsafe.Pointer, v int64) {
	switch n.Size {
	case 8:
		*(*int64)(p) = v
	case 4:
		*(*int32)(p) = int32(v)
	case 2:
		*(*int16)(p) = int16(v)
	default:
		*(*int8)(p) = int8(v)
	}
}

var schemas sync.Map // reflect.Type to *Schema

// SchemaOf describes a type that Of has accepted.
func SchemaOf(t reflect.Type) *Schema {
	if s, ok := schemas.Load(t); ok {
		return s.(*Schema)
	}
	s := &Schema{Name: t.String(), Size: t.Size()}
	s.add(t, Field{Offsets: []uintptr{0}})
	schemas.Store(t, s)
	return s
}

// add adds the numbers of t, which is found at f.
func (s *Schema) add(t reflect.Type, f Field) {
	switch t.Kind() {
	case reflect.Array:
		if t.Size() > 0 {
			f.Path, f.Was, f.Dims = f.Path+"[]", f.Was+"[]", append(slices.Clip(f.Dims), t.Len())
			f.Offsets = spread(f.Offsets, 0, t.Len(), t.Elem().Size())
			s.add(t.Elem(), f)
		}
	case reflect.Struct:
		for member := range t.Fields() {
			was, inner := member.Tag.Get("was"), f
			if member.Name == "_" {
				if f.Path == "" {
					s.Name, s.Was = cmp.Or(member.Tag.Get("save"), s.Name), cmp.Or(was, s.Was)
				}
				continue
			}
			inner.Path, inner.Was = f.Path+"."+member.Name, f.Was+"."+cmp.Or(was, member.Name)
			inner.Offsets = spread(f.Offsets, member.Offset, 1, 0)
			inner.Optional = f.Optional || member.Tag.Get("save") == "optional"
			if tag := member.Tag.Get("names"); tag != "" {
				inner.Index, _ = parseIndex(tag)
			}
			s.add(member.Type, inner)
		}
	default:
		f.Number, f.Unit = numberOf(t), unitOf(t, f.Index)
		s.Fields = append(s.Fields, f)
		if f.List != "" {
			s.Indexes = append(s.Indexes, f)
		}
	}
}

// spread returns, for each offset, those of n values that begin at start.
func spread(offsets []uintptr, start uintptr, n int, stride uintptr) (all []uintptr) {
	for _, offset := range offsets {
		for i := range uintptr(n) {
			all = append(all, offset+start+i*stride)
		}
	}
	return all
}

func numberOf(t reflect.Type) Number {
	n := Number{Size: t.Size(), Signed: reflect.Zero(t).CanInt(), Min: math.MinInt64, Max: math.MaxInt64}
	switch spare := 64 - 8*n.Size; {
	case t.Kind() == reflect.Bool:
		n.Min, n.Max = 0, 1
	case n.Signed:
		n.Min, n.Max = n.Min>>spare, n.Max>>spare
	case spare > 0:
		n.Min, n.Max = 0, n.Max>>(spare-1)
	}
	return n
}

func unitOf(t reflect.Type, index Index) string {
	switch {
	case index.List != "":
		return fmt.Sprintf("%s from %d", index.List, index.From)
	case t.Kind() == reflect.Bool:
		return "bool"
	case strings.HasSuffix(t.PkgPath(), "/ecs/fixed"):
		return t.Name()
	}
	return ""
}

func parseIndex(tag string) (Index, error) {
	words := strings.Split(tag, ",")
	index := Index{List: words[0]}
	for _, option := range words[1:] {
		switch option {
		case "from1":
			index.From = 1
		case "zero":
			index.Zero = true
		default:
			return index, fmt.Errorf("the tag names has the option %q, and knows only from1 and zero", option)
		}
	}
	return index, nil
}
