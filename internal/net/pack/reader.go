package pack

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/vmihailenco/msgpack/v5"
	"github.com/vmihailenco/msgpack/v5/msgpcode"
)

// MaxDepth is how deeply a value that is passed over may nest.
const MaxDepth = 8

var errShort = errors.New("it ends early")

// A Reader decodes one array at a time. The first error sticks, and every
// read after it gives zero, so a decoder checks once, with Close.
type Reader struct {
	data []byte
	src  bytes.Reader
	dec  *msgpack.Decoder
	err  error
}

// NewReader returns a Reader with nothing to read.
func NewReader() *Reader {
	r := new(Reader)
	r.dec = msgpack.NewDecoder(&r.src)
	return r
}

// Open starts on data, which must hold exactly one array.
func (r *Reader) Open(data []byte) List {
	r.data, r.err = data, nil
	r.src.Reset(data)
	return r.list()
}

// Close returns the first error, or one for bytes left over.
func (r *Reader) Close() error {
	if n := r.src.Len(); n > 0 && r.err == nil {
		r.fail(fmt.Errorf("%d bytes follow its end", n))
	}
	return r.err
}

func (r *Reader) fail(err error) {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		err = errShort
	}
	if r.err == nil {
		r.err = err
	}
}

// peek returns the next value's first byte, or msgpack's unused code at the end.
func (r *Reader) peek() byte {
	if r.src.Len() == 0 {
		r.fail(errShort)
		return 0xc1
	}
	return r.data[len(r.data)-r.src.Len()]
}

// length checks a count just decoded. Every element takes a byte at least.
func (r *Reader) length(n int, err error) int {
	if err == nil && (n < 0 || n > r.src.Len()) {
		err = fmt.Errorf("it claims a length of %d with %d bytes left", n, r.src.Len())
	}
	if err != nil {
		r.fail(err)
		return 0
	}
	return n
}

func (r *Reader) list() List {
	if !isArray(r.peek()) {
		r.fail(errors.New("want an array"))
		return List{r: r}
	}
	return List{r, r.length(r.dec.DecodeArrayLen())}
}

// take returns the next n bytes, which length has checked.
func (r *Reader) take(n int) []byte {
	at := len(r.data) - r.src.Len()
	_, _ = r.src.Seek(int64(n), io.SeekCurrent)
	return r.data[at : at+n]
}

// skip passes over one value of any type.
func (r *Reader) skip(depth int) {
	elements := 0
	switch c := r.peek(); {
	case depth > MaxDepth:
		r.fail(fmt.Errorf("it nests more than %d deep", MaxDepth))
	case isArray(c):
		elements = r.length(r.dec.DecodeArrayLen())
	case isMap(c):
		elements = 2 * r.length(r.dec.DecodeMapLen())
	case msgpcode.IsString(c), msgpcode.IsBin(c):
		r.take(r.length(r.dec.DecodeBytesLen()))
	case msgpcode.IsExt(c):
		_, n, err := r.dec.DecodeExtHeader()
		r.take(r.length(n, err))
	default: // of fixed size, so safe to give to the library
		r.fail(r.dec.Skip())
	}
	for ; elements > 0 && r.err == nil; elements-- {
		r.skip(depth + 1)
	}
}

func isArray(c byte) bool {
	return msgpcode.IsFixedArray(c) || c == msgpcode.Array16 || c == msgpcode.Array32
}
