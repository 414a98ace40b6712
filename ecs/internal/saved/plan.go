package saved

import (
	"errors"
	"fmt"
	"slices"

	"github.com/sortie-engine/sortie/ecs/internal/plain"
)

// Fields writes the description of a type's numbers.
func (w *Writer) Fields(s *plain.Schema) {
	if len(s.Fields) == 0 { // such a schema may be made anew each time
		w.describe(s)
		return
	}
	if w.fields[s] == nil {
		if w.fields == nil {
			w.fields = map[*plain.Schema][]byte{}
		}
		var once Writer
		once.describe(s)
		w.fields[s] = once.Data
	}
	w.Data = append(w.Data, w.fields[s]...)
}

func (w *Writer) describe(s *plain.Schema) {
	w.Count(len(s.Fields))
	for i := range s.Fields {
		f := &s.Fields[i]
		w.String(f.Path, f.Unit)
		if f.Signed {
			w.Uint(1)
		} else {
			w.Uint(0)
		}
		w.Count(len(f.Dims))
		for _, n := range f.Dims {
			w.Count(n)
		}
	}
}

// A Field is a plain.Field as a save describes it.
type Field struct {
	path, unit []byte
	signed     bool
	dims       []int
	count      int
}

// Fields reads what Writer.Fields wrote.
func (r *Reader) Fields() []Field {
	fields, total := make([]Field, r.Count(plain.MaxSize)), 0
	for i := 0; i < len(fields) && r.Err == nil; i++ {
		f := Field{path: r.Bytes(), unit: r.Bytes(), signed: r.Uint(1) == 1, count: 1}
		for range r.Count(plain.MaxSize) {
			n := int(r.Uint(plain.MaxSize))
			f.dims, f.count = append(f.dims, n), min(f.count*n, plain.MaxSize+1)
		}
		total += f.count
		if f.count == 0 || total > plain.MaxSize {
			r.Fail(errors.New("a type has an impossible size"))
		}
		fields[i] = f
	}
	return fields
}

// A Plan says where each number of a saved type goes in today's type.
type Plan struct {
	// Changes has a sentence for each field that is dropped or defaulted.
	Changes []string
	// Indexes are the fields with a list of names that get saved values, with
	// the Offsets that do.
	Indexes []plain.Field

	schema  *plain.Schema
	targets []target // for each saved number
	varying []run    // scratch
}

type target struct {
	field    *plain.Field // nil if the number is dropped
	offset   uintptr
	min, max int64
}

// NewPlan matches saved fields with those of s, by their names.
func NewPlan(fields []Field, s *plain.Schema) *Plan {
	numbers := 0
	for i := range fields {
		numbers += fields[i].count
	}
	p := &Plan{schema: s, targets: make([]target, 0, numbers)}
	filled := make([]bool, len(s.Fields))
	for i := range fields {
		from := &fields[i]
		j := find(s.Fields, from, i)
		switch {
		case j < 0 || filled[j]:
			p.change("%s%s is gone, and was dropped", s.Name, from.path)
		case s.Fields[j].Unit != string(from.unit) || len(s.Fields[j].Dims) != len(from.dims):
			filled[j] = true
			p.change("%s%s now counts something else, and has its default", s.Name, s.Fields[j].Path)
		default:
			filled[j] = true
			p.carry(from, &s.Fields[j])
			continue
		}
		p.targets = append(p.targets, make([]target, from.count)...)
	}
	for j, ok := range filled {
		if !ok && !s.Fields[j].Optional {
			p.change("%s%s is new, and has its default", s.Name, s.Fields[j].Path)
		}
	}
	return p
}

// find returns the index of the field with a saved one's path, which is likely to be at.
func find(fields []plain.Field, from *Field, at int) int {
	if at < len(fields) && fields[at].Path == string(from.path) {
		return at
	}
	if i := slices.IndexFunc(fields, func(f plain.Field) bool { return f.Path == string(from.path) }); i >= 0 {
		return i
	}
	return slices.IndexFunc(fields, func(f plain.Field) bool { return f.Was == string(from.path) })
}

// carry adds a target for each element of a field. Arrays keep their indexes.
func (p *Plan) carry(from *Field, to *plain.Field) {
	if !slices.Equal(from.dims, to.Dims) {
		p.change("%s%s had the lengths %v and has %v: the elements that both have were kept", p.schema.Name, to.Path, from.dims, to.Dims)
	}
	t := target{field: to, min: to.Min, max: to.Max}
	if from.signed != to.Signed { // what counts as negative on one side is huge on the other
		t.min = 0
	}
	var offsets []uintptr
	for i := range from.count {
		j := element(i, from.dims, to.Dims)
		if j < 0 {
			p.targets = append(p.targets, target{})
			continue
		}
		t.offset = to.Offsets[j]
		p.targets = append(p.targets, t)
		if to.List != "" {
			offsets = append(offsets, t.offset)
		}
	}
	if to.List != "" {
		index := *to
		index.Offsets = offsets
		p.Indexes = append(p.Indexes, index)
	}
}

// element returns where element i of arrays of one shape is in another, or -1.
func element(i int, from, to []int) int {
	j, stride := 0, 1
	for d := len(from) - 1; d >= 0; d-- {
		if i%from[d] >= to[d] {
			return -1
		}
		j += i % from[d] * stride
		i, stride = i/from[d], stride*to[d]
	}
	return j
}

func (p *Plan) change(format string, args ...any) {
	p.Changes = append(p.Changes, fmt.Sprintf(format, args...))
}
