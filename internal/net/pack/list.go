package pack

import (
	"errors"
	"fmt"
	"unicode/utf8"

	"github.com/vmihailenco/msgpack/v5/msgpcode"
)

// A List is the elements of an array that are yet to be read. Reading past
// its end gives zero values, which is how optional elements are left out.
type List struct {
	r    *Reader
	left int
}

// Len returns how many elements are left; none after an error.
func (l *List) Len() int {
	if l.r.err != nil {
		return 0
	}
	return l.left
}

// Need fails unless n elements are left.
func (l *List) Need(n int) {
	if l.left < n {
		l.Fail(fmt.Errorf("it lacks %d elements", n-l.left))
	}
}

// Fail makes err the reader's error, unless it has one.
func (l *List) Fail(err error) { l.r.fail(err) }

// End passes over the elements that a later version may have added.
func (l *List) End() {
	for l.next() {
		l.r.skip(1)
	}
}

func (l *List) next() bool {
	if l.Len() == 0 {
		return false
	}
	l.left--
	return true
}

// List reads a nested array of at most limit elements. It must be read to its
// end before l is used again.
func (l *List) List(limit int) List {
	if !l.next() {
		return List{r: l.r}
	}
	inner := l.r.list()
	if inner.left > limit {
		l.Fail(fmt.Errorf("an array has %d elements; the limit is %d", inner.left, limit))
	}
	return inner
}

// Nil reads the next element if it is nil, and says whether it was nil or absent.
func (l *List) Nil() bool {
	if l.Len() > 0 && l.r.peek() != msgpcode.Nil {
		return false
	}
	if l.next() {
		l.r.skip(1)
	}
	return true
}

// Range reads an integer from low to high.
func (l *List) Range(low, high int64) int64 {
	if !l.next() {
		return 0
	}
	c := l.r.peek()
	n, err := l.r.dec.DecodeInt64()
	switch {
	case err != nil:
		l.Fail(err)
	case c == msgpcode.Nil:
		l.Fail(errors.New("want an integer, not nil"))
	case c == msgpcode.Uint64 && n < 0:
		l.Fail(fmt.Errorf("%d is too large", uint64(n)))
	case n < low || n > high:
		l.Fail(fmt.Errorf("%d is not from %d to %d", n, low, high))
	default:
		return n
	}
	return 0
}

// Integer is what Int can read.
type Integer interface {
	~int | ~int32 | ~int64 | ~uint8 | ~uint16 | ~uint32
}

// MaxInt is the largest integer that every language holds exactly.
const MaxInt = 1<<53 - 1

// Int reads an integer that fits in *to.
func Int[T Integer](l *List, to *T) {
	n := l.Range(-MaxInt, MaxInt)
	if *to = T(n); int64(*to) != n {
		l.Fail(fmt.Errorf("%d is out of range", n))
		*to = 0
	}
}

// Bool reads a boolean.
func (l *List) Bool() bool {
	if !l.next() {
		return false
	}
	b, err := l.r.dec.DecodeBool()
	l.Fail(err)
	return b
}

// String reads valid UTF-8 of at most limit bytes.
func (l *List) String(limit int) string {
	if !l.next() {
		return ""
	}
	if !msgpcode.IsString(l.r.peek()) {
		l.Fail(errors.New("want a string"))
		return ""
	}
	text := l.r.take(l.r.length(l.r.dec.DecodeBytesLen()))
	switch {
	case len(text) > limit:
		l.Fail(fmt.Errorf("a string has %d bytes; the limit is %d", len(text), limit))
	case !utf8.Valid(text):
		l.Fail(errors.New("a string is not UTF-8"))
	default:
		return string(text)
	}
	return ""
}
