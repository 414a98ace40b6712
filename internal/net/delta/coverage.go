package delta

import (
	"slices"

	"github.com/sortie-engine/sortie/internal/net/proto"
)

// A coverage is a set of log positions: all up to through, and some spans beyond.
type coverage struct {
	through uint32
	beyond  []span // in order, with gaps before each
}

// A span is the positions after from, up to to.
type span struct{ from, to uint32 }

func (c *coverage) reset(through uint32) { c.through, c.beyond = through, c.beyond[:0] }

func (c *coverage) has(n uint32) bool {
	return !proto.After(n, c.through) ||
		slices.ContainsFunc(c.beyond, func(s span) bool { return proto.After(n, s.from) && !proto.After(n, s.to) })
}

func (c *coverage) add(s span) {
	if s.from == s.to || !proto.After(s.to, c.through) {
		return
	}
	first := 0
	for first < len(c.beyond) && proto.After(s.from, c.beyond[first].to) {
		first++
	}
	end := first
	for ; end < len(c.beyond) && !proto.After(c.beyond[end].from, s.to); end++ {
		if proto.After(s.from, c.beyond[end].from) {
			s.from = c.beyond[end].from
		}
		if proto.After(c.beyond[end].to, s.to) {
			s.to = c.beyond[end].to
		}
	}
	if proto.After(s.from, c.through) {
		c.beyond = slices.Replace(c.beyond, first, end, s)
	} else {
		c.through, c.beyond = s.to, slices.Delete(c.beyond, 0, end)
	}
}

// gap returns the first missing span after from, which is empty at head.
func (c *coverage) gap(from, head uint32) span {
	if proto.After(c.through, from) {
		from = c.through
	}
	for _, s := range c.beyond {
		if proto.After(s.from, from) {
			return span{from, s.from}
		}
		if proto.After(s.to, from) {
			from = s.to
		}
	}
	return span{from, head}
}

// lengths appends the coverage after complete in the form of proto.Ack.Have.
func (c *coverage) lengths(dst []uint32, complete uint32) []uint32 {
	if c.through == complete && len(c.beyond) == 0 {
		return dst
	}
	dst = append(dst, c.through-complete)
	at := c.through
	for _, s := range c.beyond[:min(len(c.beyond), proto.MaxHave/2)] {
		dst = append(dst, s.from-at, s.to-s.from)
		at = s.to
	}
	return dst
}
