package flow

import "github.com/sortie-engine/sortie/ecs/fixed"

// forever is the longest that a script sleeps at a time.
const forever = 3600 * fixed.Second

func idle(*Run, []int64, fixed.Duration) (fixed.Duration, bool) { return forever, false }

// Do runs a node, and clears its words if it ends. Once the tick's steps are
// spent it does nothing, so that no script can hold up its world.
func (r *Run) Do(n *Node, mem []int64, dt fixed.Duration) (fixed.Duration, bool) {
	if r.steps <= 0 {
		return 0, false
	}
	r.steps--
	r.Delta = dt
	t, done := n.Run(r, mem, dt)
	if done {
		clear(mem[:n.words])
	}
	return t, done
}

// Clear makes a node that was cut short ready to begin again.
func (n *Node) Clear(mem []int64) { clear(mem[:n.words]) }

// Instant returns a node that does something, and takes no time.
func Instant(n Node, do func(r *Run)) *Node {
	n.Run = func(r *Run, _ []int64, dt fixed.Duration) (fixed.Duration, bool) {
		do(r)
		return dt, true
	}
	return Make(n)
}

// Seq runs its children in turn. Its word is the index of the running one.
func Seq(children ...*Node) *Node {
	return Make(Node{Name: seq, Own: 1, Children: children, Run: func(r *Run, mem []int64, dt fixed.Duration) (fixed.Duration, bool) {
		for ; uint64(mem[0]) < uint64(len(children)); mem[0]++ {
			t, done := r.Do(children[mem[0]], mem[1:], dt)
			if !done {
				return t, false
			}
			dt = t
		}
		return dt, true
	}})
}

const seq = "seq"

// Repeat runs body as many times as times says at the start. Its words are the
// rounds that are over, and 1 + the rounds in all.
func Repeat(times func(*Run) int64, body *Node) *Node {
	return Make(Node{Name: "repeat", Own: 2, Children: []*Node{body}, Run: func(r *Run, mem []int64, dt fixed.Duration) (fixed.Duration, bool) {
		if mem[1] == 0 {
			mem[1] = 1 + max(times(r), 0)
		}
		for ; mem[0] < mem[1]-1; mem[0]++ {
			r.Round = int(mem[0])
			t, done := r.Do(body, mem[2:], dt)
			if !done {
				return t, false
			}
			dt = t
		}
		return dt, true
	}})
}

// Wait lets as much time pass as length says at the start. Its word is 1 + the
// time that is left. What follows a wait of one tick runs in the next tick.
func Wait(length func(*Run) fixed.Duration) *Node {
	return Make(Node{Name: wait, Own: 1, Timed: true, Run: func(r *Run, mem []int64, dt fixed.Duration) (fixed.Duration, bool) {
		left := max(fixed.Duration(mem[0]-1), 0)
		if mem[0] == 0 {
			left = max(length(r), 0)
		}
		if left < dt {
			return dt - left, true
		}
		mem[0] = int64(left-dt) + 1
		return left - dt, false
	}})
}

const wait = "wait"

// onlyWaits reports whether the node is a single wait, which ends when it next wakes.
func (n *Node) onlyWaits() bool {
	return n.Name == wait || n.IsSeq() && len(n.Children) == 1 && n.Children[0].onlyWaits()
}

// Together runs its children side by side, until the first few have all ended.
func Together(few int, children ...*Node) *Node {
	branches := make([]*Node, len(children))
	for i, c := range children {
		branches[i] = Branch(c)
	}
	timed := few == 1 && len(children) > 0 && children[0].onlyWaits()
	return Make(Node{Name: "together", Children: branches, Parallel: true, Run: func(r *Run, mem []int64, dt fixed.Duration) (fixed.Duration, bool) {
		left, sleep, done, outer := dt, forever, true, r.Deadline
		for i, b := range branches {
			if i == few && done { // the others have only the time that those took
				dt -= left
			}
			if i >= few && dt == 0 {
				break
			}
			if i == few && timed {
				r.Deadline = min(outer, sleep)
				if done {
					r.Deadline = 0
				}
			}
			t, ended := b.Run(r, mem, dt)
			switch {
			case !ended:
				sleep, done = min(sleep, t), done && i >= few
			case i < few:
				left = min(left, t)
			}
			mem = mem[b.words:]
		}
		r.Deadline = outer
		if done {
			return left, true
		}
		return sleep, false
	}})
}

// Branch runs body once. Called by its Run, it goes on saying that it has ended.
func Branch(body *Node) *Node {
	return Make(Node{Name: "branch", Own: 1, Children: []*Node{body}, Run: func(r *Run, mem []int64, dt fixed.Duration) (fixed.Duration, bool) {
		if mem[0] != 0 {
			return dt, true
		}
		t, done := r.Do(body, mem[1:], dt)
		if done {
			mem[0] = 1
		}
		return t, done
	}})
}

// Until runs body, and ends at the start of the first tick in which holds is true.
func Until(holds func(*Run) bool, body *Node) *Node {
	branch := Branch(body)
	return Make(Node{Name: "until", Timed: true, Children: []*Node{branch}, Run: func(r *Run, mem []int64, dt fixed.Duration) (fixed.Duration, bool) {
		if holds(r) {
			return dt, true
		}
		branch.Run(r, mem, dt)
		return 0, false
	}})
}

// Choose runs the child that pick names at the start, or none if it names none.
// Its word is 1 + that index.
func Choose(pick func(*Run) int, children ...*Node) *Node {
	return Make(Node{Name: choose, Own: 1, Children: children, Run: func(r *Run, mem []int64, dt fixed.Duration) (fixed.Duration, bool) {
		if mem[0] == 0 {
			mem[0] = 1 + int64(pick(r))
		}
		if uint64(mem[0]-1) >= uint64(len(children)) {
			return dt, true
		}
		return r.Do(children[mem[0]-1], mem[1:], dt)
	}})
}

const choose = "choose"

// IsSeq reports whether Seq made the node.
func (n *Node) IsSeq() bool { return n.Name == seq }
