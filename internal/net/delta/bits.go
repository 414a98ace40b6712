package delta

import "math/bits"

// Bits travel in a delta's list of numbers, seven in each and the lowest first,
// since msgpack writes a number below 128 as one byte.
const bitsPerNumber = 7

type bitWriter struct {
	out     []int64
	pending uint64
	count   int // of the pending bits
}

// write appends a number in up to 40 bits.
func (w *bitWriter) write(n uint64, width int) {
	w.pending |= n << w.count
	for w.count += width; w.count >= bitsPerNumber; w.count -= bitsPerNumber {
		w.out = append(w.out, int64(w.pending&(1<<bitsPerNumber-1)))
		w.pending >>= bitsPerNumber
	}
}

// writeGolomb appends a number that mostly fits in a width, as an exponential
// Golomb code: a 1 for each bit more that it takes, a 0, and then those bits.
func (w *bitWriter) writeGolomb(n uint32, width int) {
	shifted := uint64(n) + 1<<width
	more := bits.Len64(shifted) - 1 - width
	w.write(1<<more-1, more+1)
	w.write(shifted-1<<(width+more), width+more)
}

// finish returns the list, with the last number filled up with zeros.
func (w *bitWriter) finish() []int64 {
	w.write(0, bitsPerNumber-1)
	return w.out
}

type bitReader struct {
	in      []int64
	pending uint64
	count   int
	failed  bool // it was read past its end, or a code was too long
}

func (r *bitReader) read(width int) uint64 {
	for ; r.count < width; r.count += bitsPerNumber {
		if len(r.in) == 0 {
			r.failed = true
			return 0
		}
		r.pending |= uint64(r.in[0]&(1<<bitsPerNumber-1)) << r.count
		r.in = r.in[1:]
	}
	n := r.pending & (1<<width - 1)
	r.pending, r.count = r.pending>>width, r.count-width
	return n
}

func (r *bitReader) readGolomb(width int) uint32 {
	more := 0
	for r.read(1) == 1 {
		if more++; width+more > 32 {
			r.failed = true
			return 0
		}
	}
	return uint32(1<<(width+more) + r.read(width+more) - 1<<width)
}
