package pack

// A record is a Go struct as a msgpack map, from the names of its exported
// fields to their values, without those that are zero. It suits what is sent
// seldom and gains fields often.

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/vmihailenco/msgpack/v5/msgpcode"
)

// Limits of a record that is read, in bytes.
const (
	MaxRecordText   = 1 << 16  // any one string
	MaxRecordMemory = 64 << 20 // what all its lists and pointers take once decoded
)

// Record writes the struct that from points to. Its fields may be integers,
// booleans, strings, and structs, slices and pointers of those.
func (w *Writer) Record(from any) { w.value(reflect.ValueOf(from)) }

func (w *Writer) value(v reflect.Value) {
	switch kind := v.Kind(); {
	case v.CanInt():
		w.Int(v.Int())
	case v.CanUint():
		w.Int(int64(v.Uint()))
	case kind == reflect.Bool:
		w.Bool(v.Bool())
	case kind == reflect.String:
		w.String(v.String())
	case kind == reflect.Pointer:
		w.value(v.Elem())
	case kind == reflect.Slice:
		w.Array(v.Len())
		for i := range v.Len() {
			w.value(v.Index(i))
		}
	case kind == reflect.Struct:
		w.fields(v)
	default:
		panic(fmt.Sprintf("pack: a record cannot hold a %v", kind))
	}
}

func (w *Writer) fields(v reflect.Value) {
	wanted := func(f reflect.Value) bool {
		return f.CanInterface() && !f.IsZero() && (f.Kind() != reflect.Slice || f.Len() > 0)
	}
	n := 0
	for i := range v.NumField() {
		if wanted(v.Field(i)) {
			n++
		}
	}
	_ = w.encoder().EncodeMapLen(n)
	for i := range v.NumField() {
		if wanted(v.Field(i)) {
			w.String(v.Type().Field(i).Name)
			w.value(v.Field(i))
		}
	}
}

// Record reads a record into the struct that to points to. It passes over
// names that the struct lacks.
func (l *List) Record(to any) {
	memory := MaxRecordMemory
	l.value(reflect.ValueOf(to).Elem(), &memory)
}

func (l *List) value(v reflect.Value, memory *int) {
	afford := func(n int) bool {
		if *memory -= n * int(v.Type().Elem().Size()); *memory < 0 {
			l.Fail(fmt.Errorf("a record takes more than %d bytes of memory", MaxRecordMemory))
		}
		return *memory >= 0
	}
	switch kind := v.Kind(); {
	case v.CanInt():
		most := min(int64(1)<<(v.Type().Bits()-1)-1, MaxInt)
		v.SetInt(l.Range(max(-most-1, -MaxInt), most))
	case v.CanUint():
		v.SetUint(uint64(l.Range(0, int64(1)<<min(v.Type().Bits(), 53)-1)))
	case kind == reflect.Bool:
		v.SetBool(l.Bool())
	case kind == reflect.String:
		v.SetString(l.String(MaxRecordText))
	case kind == reflect.Pointer && afford(1):
		v.Set(reflect.New(v.Type().Elem()))
		l.value(v.Elem(), memory)
	case kind == reflect.Slice:
		if items := l.List(MaxRecordMemory); afford(items.Len()) {
			v.Set(reflect.MakeSlice(v.Type(), items.Len(), items.Len()))
			for i := 0; items.Len() > 0; i++ {
				items.value(v.Index(i), memory)
			}
		}
	case kind == reflect.Struct:
		for pairs := l.pairs(); pairs.Len() > 0; {
			if field := v.FieldByName(pairs.String(MaxRecordText)); field.CanSet() {
				pairs.value(field, memory)
			} else if pairs.next() {
				l.r.skip(1)
			}
		}
	}
}

// pairs reads a map, as a list of its keys and values by turns.
func (l *List) pairs() List {
	if !l.next() {
		return List{r: l.r}
	}
	if !isMap(l.r.peek()) {
		l.Fail(errors.New("want a map"))
		return List{r: l.r}
	}
	return List{l.r, 2 * l.r.length(l.r.dec.DecodeMapLen())}
}

func isMap(c byte) bool { return msgpcode.IsFixedMap(c) || c == msgpcode.Map16 || c == msgpcode.Map32 }
