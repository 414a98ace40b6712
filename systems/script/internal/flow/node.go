// Package flow is the machine that runs scripts.
//
// A script is a tree of nodes, shared by every world. All that a running script
// remembers is in a cursor's words. Each node has a few of its own, and after
// them come its children's: in the same place if they run in turn, and side by
// side if they run together. A node's words are zero when it begins.
//
// A node is run with the game time that it may spend. One that ends hands the
// rest to the next, so a script keeps exact time at any game speed.
package flow

import (
	"slices"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/rules"
)

// A Func runs a node for the time dt. If the node ends, it returns the part of
// dt that is left. If not, it returns for how long after dt it has nothing to do.
type Func func(r *Run, mem []int64, dt fixed.Duration) (t fixed.Duration, done bool)

// A Node is one step of a script. It never changes once Make has returned it.
type Node struct {
	// Name says what the step does, without its numbers. A loaded cursor finds
	// its place by it, and takes a node of the same name to have the same words.
	Name string
	// Numbers is a Digest of what the step was given, such as its path. It tells
	// steps of one name apart when a save is loaded.
	Numbers  uint32
	Own      int
	Children []*Node
	Parallel bool
	Run      Func
	// Whole, unless nil, is for a script of this node alone. It may return a function
	// that does the node's work for an entity of the named kind, with no cursor.
	Whole func(w *ecs.World, kind string) (start func(ecs.Entity))

	// Make adds what the children say to each of these.

	// Timed says that the node can take time.
	Timed bool
	// Steers says that the actor needs a course.
	Steers bool
	// Needs are the kinds that it fires and spawns, and Named those that it
	// knows by name alone.
	Needs []ecs.Plugin
	Named []string
	// Marks are the objects of maps that it relies on, and Lines those of them that it follows.
	Marks, Lines []rules.Mark
	// Gives are the scripts that it gives to them.
	Gives []*Script
	// Err is the first mistake in it.
	Err error

	words int
}

// Make completes a node.
func Make(n Node) *Node {
	for _, c := range n.Children {
		if n.Parallel {
			n.words += c.words
		} else {
			n.words = max(n.words, c.words)
		}
		n.Timed, n.Steers = n.Timed || c.Timed, n.Steers || c.Steers
		n.Include(c)
		n.Gives = append(n.Gives, c.Gives...)
	}
	n.Gives = distinct(n.Gives)
	n.words = min(n.words+n.Own, 1<<20)
	return &n
}

// Words returns how many words the node and its children need.
func (n *Node) Words() int { return n.words }

// Include gives n the needs and the mistake of another node.
func (n *Node) Include(other *Node) {
	n.Needs, n.Named = union(n.Needs, other.Needs), union(n.Named, other.Named)
	n.Marks, n.Lines = union(n.Marks, other.Marks), union(n.Lines, other.Lines)
	if n.Err == nil {
		n.Err = other.Err
	}
}

// Mistake returns a node that stands for an error, which stops the program
// when the script is installed.
func Mistake(err error) *Node {
	return Make(Node{Name: "mistake", Err: err, Timed: true, Run: idle})
}

func union[T comparable](all, more []T) []T {
	for _, x := range more {
		if !slices.Contains(all, x) {
			all = append(slices.Clip(all), x)
		}
	}
	return all
}

// distinct drops each script that has come before, in time that grows with their number.
func distinct(scripts []*Script) []*Script {
	if len(scripts) < 2 {
		return scripts
	}
	seen := make(map[*Script]bool, len(scripts))
	return slices.DeleteFunc(scripts, func(s *Script) bool {
		again := seen[s]
		seen[s] = true
		return again
	})
}

// Digest adds numbers to a sum, for a Node's Numbers. It is never 0.
func Digest[T ~int | ~int64 | ~uint32](sum uint32, numbers ...T) uint32 {
	for _, n := range numbers {
		sum = uint32((uint64(sum) + uint64(n) + 1) * 0x9e3779b97f4a7c15 >> 32)
	}
	return max(sum, 1)
}

// With returns the node, told apart by more numbers. It is for one that was just made.
func (n *Node) With(numbers ...int64) *Node {
	n.Numbers = Digest(n.Numbers, numbers...)
	return n
}
