package saved

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/bits"
	"slices"
	"unsafe"

	"github.com/sortie-engine/sortie/ecs/internal/plain"
)

// Column writes the values of a type that lie in a row from first on. It goes
// number by number: the least of the rows' values, how many bytes the rest need,
// and each row's excess. So a number that all rows share is written once.
func (w *Writer) Column(s *plain.Schema, first unsafe.Pointer, rows int) {
	start := len(w.Data)
	w.Data = append(w.Data, 0, 0, 0, 0)
	if rows > 0 && s.Size > 0 {
		varies := w.differences(first, s.Size, rows)
		for i := range s.Fields {
			f := &s.Fields[i]
			for _, offset := range f.Offsets {
				if p := unsafe.Add(first, offset); f.Read(unsafe.Add(varies, offset)) == 0 {
					w.Data = append(binary.AppendVarint(w.Data, f.Read(p)), 0)
				} else {
					w.numbers(&f.Number, p, s.Size, rows)
				}
			}
		}
	}
	binary.LittleEndian.PutUint32(w.Data[start:], uint32(len(w.Data)-start-4))
}

// differences returns a row that has the bits set in which the rows differ.
func (w *Writer) differences(first unsafe.Pointer, size uintptr, rows int) unsafe.Pointer {
	words := int(size / 8)
	w.varies = slices.Grow(w.varies[:0], words+1)[:words+1]
	clear(w.varies)
	varies := unsafe.Pointer(&w.varies[0])
	if size%8 == 0 && uintptr(first)%8 == 0 {
		differ(w.varies[:words], unsafe.Slice((*uint64)(first), rows*words))
	} else {
		differ(unsafe.Slice((*byte)(varies), size), unsafe.Slice((*byte)(first), rows*int(size)))
	}
	return varies
}

// differ works through a few rows at a time, which stay in the cache.
func differ[T byte | uint64](varies, all []T) {
	n := len(varies)
	for rest := all; len(rest) > 0; {
		some := rest[:min(len(rest), 32*n)]
		for i, first := range all[:n] {
			var bits T
			for j := uint(i); j < uint(len(some)); j += uint(n) {
				bits |= some[j] ^ first
			}
			varies[i] |= bits
		}
		rest = rest[len(some):]
	}
}

func (w *Writer) numbers(n *plain.Number, p unsafe.Pointer, stride uintptr, rows int) {
	w.values = slices.Grow(w.values[:0], rows)
	values, least, most := w.values[:rows], int64(math.MaxInt64), int64(math.MinInt64)
	number := *n // a copy, which the loop need not read again
	for i := range values {
		v := number.Read(unsafe.Add(p, uintptr(i)*stride))
		values[i], least, most = v, min(least, v), max(most, v)
	}
	width := (bits.Len64(uint64(most-least)) + 7) / 8
	data := append(binary.AppendVarint(w.Data, least), byte(width))
	end := len(data)
	data = slices.Grow(data, rows*width+8)
	for _, v := range values {
		binary.LittleEndian.PutUint64(data[end:end+8], uint64(v-least)) // the next overwrites the spare bytes
		end += width
	}
	w.Data = data[:end]
}

// Column reads what Writer.Column wrote, for Plan.Read to take apart.
func (r *Reader) Column() []byte {
	length := r.take(4)
	if length == nil {
		return nil
	}
	return r.take(int(binary.LittleEndian.Uint32(length)))
}

// A run is one number of every row.
type run struct {
	*target
	least  int64
	width  int
	excess []byte
}

// Read fills rows from first on with a column. The first row must hold the
// values that numbers which were not saved get.
func (p *Plan) Read(column []byte, first unsafe.Pointer, rows int) error {
	r, varying := Reader{Data: column}, p.varying[:0]
	for i := 0; i < len(p.targets) && rows > 0 && r.Err == nil; i++ {
		zigzag := r.Uint(math.MaxUint64)
		v := run{target: &p.targets[i], least: int64(zigzag>>1) ^ -int64(zigzag&1), width: int(r.Uint(8))}
		v.excess = r.take(rows * v.width)
		switch {
		case v.field == nil:
		case v.width > 0:
			varying = append(varying, v)
		case v.least < v.min || v.least > v.max:
			return p.misfit(v.field, v.least)
		default:
			v.field.Write(unsafe.Add(first, v.offset), v.least)
		}
	}
	if err := r.End(); err != nil {
		return fmt.Errorf("the values of %s are damaged: %w", p.schema.Name, err)
	}
	Repeat(first, p.schema.Size, rows)
	for _, v := range varying {
		if misfit, ok := v.read(unsafe.Add(first, v.offset), p.schema.Size); !ok {
			return p.misfit(v.field, misfit)
		}
	}
	p.varying = varying
	return nil
}

func (v *run) read(p unsafe.Pointer, stride uintptr) (misfit int64, ok bool) {
	number, least, low, span := v.field.Number, v.least, v.min, uint64(v.max-v.min)
	excess, width, mask := v.excess, v.width, ^uint64(0)>>(64-8*v.width)
	for at, offset := 0, uintptr(0); at < len(excess); at, offset = at+width, offset+stride {
		var word uint64
		if at+8 <= len(excess) {
			word = binary.LittleEndian.Uint64(excess[at:]) & mask
		} else {
			for i, b := range excess[at : at+width] {
				word |= uint64(b) << (8 * i)
			}
		}
		n := least + int64(word)
		if uint64(n-low) > span {
			return n, false
		}
		number.Write(unsafe.Add(p, offset), n)
	}
	return 0, true
}

func (p *Plan) misfit(f *plain.Field, n int64) error {
	return fmt.Errorf("a value of %s%s is %d, which its type no longer holds", p.schema.Name, f.Path, n)
}

// Repeat copies the first of so many rows over the others.
func Repeat(first unsafe.Pointer, size uintptr, rows int) {
	all := unsafe.Slice((*byte)(first), uintptr(rows)*size)
	for done := int(size); done < len(all); {
		done += copy(all[done:], all[:done])
	}
}
