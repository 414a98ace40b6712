// Package pack reads and writes msgpack through the library's typed methods,
// which allocate nothing. Its reader is safe on bytes from outside: it checks
// every length against the bytes left and every number against its range.
package pack

import (
	"bytes"
	"math"

	"github.com/vmihailenco/msgpack/v5"
)

// A Writer appends msgpack values to a buffer that it reuses.
type Writer struct {
	buf bytes.Buffer // never fails, so the encoder's errors are dropped
	enc *msgpack.Encoder
}

// NewWriter returns an empty Writer.
func NewWriter() *Writer {
	w := new(Writer)
	w.enc = msgpack.NewEncoder(&w.buf)
	return w
}

// Reset empties the buffer.
func (w *Writer) Reset() { w.buf.Reset() }

// Bytes returns what has been written. It is valid until the next write.
func (w *Writer) Bytes() []byte { return w.buf.Bytes() }

// Array starts an array of n elements.
func (w *Writer) Array(n int) { _ = w.enc.EncodeArrayLen(n) }

// Int writes each number in its shortest form.
func (w *Writer) Int(numbers ...int64) {
	for _, n := range numbers {
		_ = w.enc.EncodeInt(n)
	}
}

// String writes each string.
func (w *Writer) String(texts ...string) {
	for _, s := range texts {
		_ = w.enc.EncodeString(s)
	}
}

// Bool writes a boolean.
func (w *Writer) Bool(b bool) { _ = w.enc.EncodeBool(b) }

// Nil writes nil.
func (w *Writer) Nil() { _ = w.enc.EncodeNil() }

// Raw appends values that are already encoded.
func (w *Writer) Raw(b []byte) { w.buf.Write(b) }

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
