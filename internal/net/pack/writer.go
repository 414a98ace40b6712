// Package pack reads and writes msgpack without allocating. Its reader is safe
// on bytes from outside: it checks every length against the bytes left and
// every number against its range.
package pack

import (
	"encoding/binary"
	"math"

	"github.com/vmihailenco/msgpack/v5"
	"github.com/vmihailenco/msgpack/v5/msgpcode"
)

// A Writer appends msgpack values to a buffer that it reuses. Its zero value is empty.
type Writer struct {
	buf buffer
	enc *msgpack.Encoder
}

// A buffer never fails, so the encoder's errors are dropped.
type buffer []byte

func (b *buffer) Write(p []byte) (int, error) {
	*b = append(*b, p...)
	return len(p), nil
}

func (b *buffer) WriteByte(c byte) error {
	*b = append(*b, c)
	return nil
}

// NewWriter returns an empty Writer.
func NewWriter() *Writer { return new(Writer) }

func (w *Writer) encoder() *msgpack.Encoder {
	if w.enc == nil {
		w.enc = msgpack.NewEncoder(&w.buf)
	}
	return w.enc
}

// Reset empties the buffer.
func (w *Writer) Reset() { w.buf = w.buf[:0] }

// Bytes returns what has been written. It is valid until the next write.
func (w *Writer) Bytes() []byte { return w.buf }

// Array starts an array of n elements.
func (w *Writer) Array(n int) {
	if n < 16 {
		w.buf = append(w.buf, msgpcode.FixedArrayLow|byte(n))
		return
	}
	_ = w.encoder().EncodeArrayLen(n)
}

// Int writes each number in its shortest form. A snapshot is little else, and
// this loop is several times as fast as the library's call for each number.
func (w *Writer) Int(numbers ...int64) {
	b := []byte(w.buf)
	for _, n := range numbers {
		switch {
		case -32 <= n && n <= math.MaxInt8:
			b = append(b, byte(n))
		case uint64(n) <= math.MaxUint8:
			b = append(b, msgpcode.Uint8, byte(n))
		case uint64(n) <= math.MaxUint16:
			b = append(b, msgpcode.Uint16, byte(n>>8), byte(n))
		case uint64(n) <= math.MaxUint32:
			b = binary.BigEndian.AppendUint32(append(b, msgpcode.Uint32), uint32(n))
		case n > 0:
			b = binary.BigEndian.AppendUint64(append(b, msgpcode.Uint64), uint64(n))
		case n >= math.MinInt8:
			b = append(b, msgpcode.Int8, byte(n))
		case n >= math.MinInt16:
			b = append(b, msgpcode.Int16, byte(n>>8), byte(n))
		case n >= math.MinInt32:
			b = binary.BigEndian.AppendUint32(append(b, msgpcode.Int32), uint32(n))
		default:
			b = binary.BigEndian.AppendUint64(append(b, msgpcode.Int64), uint64(n))
		}
	}
	w.buf = b
}

// String writes each string.
func (w *Writer) String(texts ...string) {
	for _, s := range texts {
		_ = w.encoder().EncodeString(s)
	}
}

// Bool writes a boolean.
func (w *Writer) Bool(b bool) { _ = w.encoder().EncodeBool(b) }

// Nil writes nil.
func (w *Writer) Nil() { w.buf = append(w.buf, msgpcode.Nil) }

// Raw appends values that are already encoded.
func (w *Writer) Raw(b []byte) { w.buf = append(w.buf, b...) }

// IntSize returns the bytes that Int writes for the numbers.
func IntSize(numbers ...int64) int {
	size := 0
	for _, n := range numbers {
		switch {
		case -32 <= n && n <= math.MaxInt8:
			size++
		case math.MinInt8 <= n && n <= math.MaxUint8:
			size += 2
		case math.MinInt16 <= n && n <= math.MaxUint16:
			size += 3
		case math.MinInt32 <= n && n <= math.MaxUint32:
			size += 5
		default:
			size += 9
		}
	}
	return size
}
