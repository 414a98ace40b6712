package flow

import (
	"encoding/json"
	"hash/crc32"
	"slices"
)

// An outline is the shape of a script. A save holds them beside the cursors, so
// that a program whose scripts have changed can find each cursor's place again.
type outline struct {
	Name     string    `json:"n"`
	Numbers  uint32    `json:"k,omitempty"` // 0 in a save of release 2
	Own      int       `json:"w,omitempty"`
	Parallel bool      `json:"p,omitempty"`
	Children []outline `json:"c,omitempty"`
}

func outlineOf(n *Node) outline {
	o := outline{Name: n.Name, Numbers: n.Numbers, Own: n.Own, Parallel: n.Parallel}
	for _, c := range n.Children {
		o.Children = append(o.Children, outlineOf(c))
	}
	return o
}

func (m *Machine) saveOutlines() []byte {
	if m.outlines == nil {
		all := map[string]outline{}
		for i, s := range m.scripts {
			all[m.names[i]] = outlineOf(s.Root)
		}
		m.outlines, _ = json.Marshal(all) // plain data cannot fail
	}
	return m.outlines
}

// same reports whether a step is as it was, with its numbers if the save has them.
func (o *outline) same(n *Node) bool {
	return o.like(n) && (o.Numbers == 0 || o.Numbers == n.Numbers) &&
		slices.EqualFunc(o.Children, n.Children, func(o outline, n *Node) bool { return o.same(n) })
}

// sameShape reports whether a step is as it was, but for its numbers.
func (o *outline) sameShape(n *Node) bool {
	return o.like(n) && sameShapes(o.Children, n.Children)
}

func sameShapes(old []outline, now []*Node) bool {
	return slices.EqualFunc(old, now, func(o outline, n *Node) bool { return o.sameShape(n) })
}

// digest stands for the whole outline.
func (o *outline) digest() uint32 {
	sum := Digest(o.Numbers, crc32.ChecksumIEEE([]byte(o.Name)))
	for i := range o.Children {
		sum = Digest(sum, o.Children[i].digest())
	}
	return sum
}

func (o *outline) like(n *Node) bool {
	return o.Name == n.Name && o.Own == n.Own && o.Parallel == n.Parallel
}

func (o *outline) words() (n int) {
	for i := range o.Children {
		if o.Parallel {
			n += o.Children[i].words()
		} else {
			n = max(n, o.Children[i].words())
		}
	}
	return min(n+min(max(o.Own, 0), ActorWords), 2*ActorWords)
}

// carry copies the words of a step as it was to the zeroed words of the step as
// it is. It reports whether all that was running goes on where it was.
func carry(old *outline, from []int64, n *Node, to []int64) bool {
	if !old.like(n) || old.words() > len(from) {
		return false
	}
	copy(to[:n.Own], from)
	own, from, to := to[:n.Own], from[n.Own:], to[n.Own:]
	if n.Parallel {
		return carryBranches(old, from, n, to)
	}
	var first int64 // the word's value for the first child
	switch n.Name {
	case choose:
		first = 1
	case seq:
	default:
		return len(n.Children) == 0 || len(old.Children) == 1 && carry(&old.Children[0], from, n.Children[0], to)
	}
	at := own[0] - first
	if uint64(at) >= uint64(len(old.Children)) {
		own[0] = 0
		return at == -1
	}
	now, found := counterpart(old.Children, int(at), n.Children)
	own[0] = first + int64(now)
	return found && carry(&old.Children[at], from, n.Children[now], to)
}

func carryBranches(old *outline, from []int64, n *Node, to []int64) bool {
	kept := true
	for i := range old.Children {
		now, found := counterpart(old.Children, i, n.Children)
		start := 0
		for _, before := range n.Children[:now] {
			start += before.words
		}
		kept = found && carry(&old.Children[i], from, n.Children[now], to[start:]) && kept
		from = from[old.Children[i].words():]
	}
	return kept
}

// counterpart returns the index of what was the step at, or else that of the
// step that stands in its place. No two steps have the same counterpart.
func counterpart(old []outline, at int, now []*Node) (int, bool) {
	if sameShapes(old, now) {
		return at, true
	}
	start, end := 0, 0 // how many are unchanged at either end
	for start < min(len(old), len(now)) && old[start].same(now[start]) {
		start++
	}
	for start+end < min(len(old), len(now)) && old[len(old)-1-end].same(now[len(now)-1-end]) {
		end++
	}
	switch {
	case at < start:
		return at, true
	case at >= len(old)-end:
		return at + len(now) - len(old), true
	}
	// Between them, each old step takes the next one that is the same, or else like it.
	next, between := start, now[:len(now)-end]
	for i := start; ; i++ {
		skip := slices.IndexFunc(between[next:], old[i].same)
		if skip < 0 && next < len(between) && !slices.ContainsFunc(old[i+1:len(old)-end], func(o outline) bool { return o.same(between[next]) }) {
			skip = slices.IndexFunc(between[next:], old[i].like)
		}
		if i == at {
			return next + max(skip, 0), skip >= 0
		}
		next += skip + 1
	}
}
