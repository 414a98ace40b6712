package bulletml

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/systems/bullet"
	"github.com/sortie-engine/sortie/systems/script/internal/flow"
)

// Options say how a pattern is played.
type Options struct {
	Bullet *bullet.Kind
	// From is where the actor fires from, seen from its centre.
	From fixed.Vec
	// Scale is how many pixels of the field one of the pattern's is.
	Rank, Scale fixed.Ratio
	// Rand fixes $rand, unless it is nil.
	Rand *fixed.Ratio
	// Whole plays until all top actions have ended, and not only the first.
	Whole bool
}

// maxSteps is the most steps in a pattern, with every reference written out.
const maxSteps = 20_000

type compiler struct {
	Options
	variables
	file       string
	horizontal bool
	labelled   map[string]map[string]*element // by the element's name, and then its label
	bullets    map[*element]*flow.Script
	waiting    []*element // bullets whose scripts are yet to be compiled
	inBullet   bool       // one of them is being compiled
	calls      []*call
	steps      int
	err        error
}

// A call is an action that has been entered through its label.
type call struct {
	action *element
	again  *element // the reference by which it calls itself, if any
}

// Compile returns the script of a file. An error begins with name and the line.
func Compile(name string, file []byte, o Options) (*flow.Node, error) {
	root, err := read(file)
	if err != nil {
		return nil, fmt.Errorf("%s:%w", name, err)
	}
	const ratio = one / number(fixed.One)
	c := &compiler{
		Options: o, variables: variables{rank: number(o.Rank) * ratio}, file: name, horizontal: root.mode == "horizontal",
		labelled: map[string]map[string]*element{"action": {}, "bullet": {}, "fire": {}}, bullets: map[*element]*flow.Script{},
	}
	if o.Rand != nil {
		c.rand = new(number(*o.Rand) * ratio)
	}
	c.index(root)
	node := c.pattern(root)
	c.inBullet = true
	for len(c.waiting) > 0 {
		e := c.waiting[0]
		c.waiting = c.waiting[1:]
		c.bullets[e].Root = c.fitted(e, thread(paramsOf(e), c.sequence(e.all("action", "actionRef"))), flow.BulletWords)
		c.bullets[e].Root.With(int64(o.Rank), int64(o.Scale))
	}
	if c.err != nil {
		return nil, fmt.Errorf("%s:%w", name, c.err)
	}
	return node, nil
}

// fail keeps the first mistake, and returns a node to go on with.
func (c *compiler) fail(e *element, format string, args ...any) *flow.Node {
	if c.err == nil {
		c.err = e.errorf(format, args...)
	}
	return flow.Seq()
}

func (c *compiler) fitted(e *element, n *flow.Node, room int) *flow.Node {
	if n.Words() > room {
		return c.fail(e, "this <%s> nests too deep, or does too much at once: it must remember %d numbers, and has room for %d", e.name, n.Words(), room)
	}
	return n
}

// index finds the labels. Of two that are the same, the later counts.
func (c *compiler) index(e *element) {
	if labels := c.labelled[e.name]; labels != nil && e.label != "" {
		labels[e.label] = e
	}
	if stray := strings.TrimSpace(string(e.text)); stray != "" && grammar[e.name].children != "" {
		c.fail(e, "<%s> holds the text %.20q, which must be in an element or a comment", e.name, stray)
	}
	for _, child := range e.children {
		c.index(child)
	}
}

func (c *compiler) pattern(root *element) *flow.Node {
	var tops []*flow.Node
	for _, e := range root.all("action") {
		if strings.HasPrefix(e.label, "top") {
			tops = append(tops, thread(0, c.enter(e, nil)))
		}
	}
	if len(tops) == 0 {
		return c.fail(root, `nothing would be fired: no <action> has a label that begins with "top"`)
	}
	return c.fitted(root, sideBySide(flow.Node{Name: "Pattern " + c.file, Needs: []ecs.Plugin{c.Bullet}}, tops, c.Whole), flow.ActorWords)
}

func (c *compiler) sequence(elements []*element) *flow.Node {
	nodes := make([]*flow.Node, len(elements))
	for i, e := range elements {
		nodes[i] = c.step(e)
	}
	if len(nodes) == 1 {
		return nodes[0]
	}
	return flow.Seq(nodes...)
}

func (c *compiler) step(e *element) *flow.Node {
	c.steps++
	if c.err != nil || c.steps > maxSteps {
		return c.fail(e, "the pattern has more than %d steps, with every reference written out", maxSteps)
	}
	switch e.name {
	case "action":
		return c.sequence(e.children)
	case "actionRef":
		return c.enter(c.target(e, "action"), e)
	case "repeat":
		times := c.formula(c.required(e, "times"))
		// Its action runs once at the least.
		return flow.Repeat(func(r *flow.Run) int64 { return max(eval(times, r).whole(), 1) }, c.step(c.required(e, "action", "actionRef")))
	case "wait":
		length := c.formula(e)
		if length.op == opConstant && length.value.whole() <= 0 {
			return flow.Seq()
		}
		return flow.Wait(func(r *flow.Run) fixed.Duration { return fixed.Duration(eval(length, r).whole()) * frame })
	case "vanish":
		return c.vanish()
	case "fire", "fireRef":
		return c.fire(e)
	case "changeDirection":
		return c.changeDirection(e)
	case "changeSpeed":
		return c.changeSpeed(e)
	}
	return c.accel(e)
}

// enter compiles an action that is reached by its label: through ref, or as a top action.
//
// BulletML cannot choose, so an action that calls itself never returns. That call
// is therefore a jump back to its beginning, and needs no stack.
func (c *compiler) enter(action, ref *element) *flow.Node {
	args := c.args(ref)
	if i := slices.IndexFunc(c.calls, func(o *call) bool { return o.action == action }); i >= 0 {
		c.calls[i].again = ref
		return jump(c.calls[i], args)
	}
	if len(c.calls) == maxDepth {
		return c.fail(ref, "references nest more than %d deep", maxDepth)
	}
	this := &call{action: action}
	c.calls = append(c.calls, this)
	body := c.sequence(action.children)
	c.calls = c.calls[:len(c.calls)-1]
	if this.again != nil && !body.Timed {
		return c.fail(this.again, "the action %.40q calls itself for ever, and never waits", action.label)
	}
	if this.again == nil && paramsOf(action) == 0 {
		return body
	}
	return called(this, paramsOf(action), args, body)
}

// target returns what a reference names.
func (c *compiler) target(ref *element, name string) *element {
	labels := c.labelled[name]
	if e := labels[ref.label]; e != nil {
		return e
	}
	c.fail(ref, "no <%s> has the label %.40q%s", name, ref.label, hint(ref.label, slices.Sorted(maps.Keys(labels))))
	return &element{name: name, line: ref.line}
}

// args returns the formulas of a reference's parameters. It may be nil.
func (c *compiler) args(ref *element) (args []*formula) {
	if ref == nil {
		return nil
	}
	if len(ref.children) > flow.MaxParams {
		c.fail(ref, "<%s> has more than %d parameters", ref.name, flow.MaxParams)
		return nil
	}
	for _, e := range ref.children {
		args = append(args, c.formula(e))
	}
	return args
}

// paramsOf returns the highest number of a parameter that is used within e.
func paramsOf(e *element) (n int) {
	for i, c := range e.text {
		if c == '$' && i+1 < len(e.text) && e.text[i+1] <= '9' {
			n = max(n, int(e.text[i+1])-'0')
		}
	}
	for _, child := range e.children {
		n = max(n, paramsOf(child))
	}
	return n
}

// optional returns e's one child with one of the names, or nil.
func (c *compiler) optional(e *element, names ...string) *element {
	found := e.all(names...)
	if len(found) == 0 {
		return nil
	}
	if len(found) > 1 {
		c.fail(found[1], "<%s> holds only one <%s>", e.name, strings.Join(names, "> or <"))
	}
	return found[0]
}

func (c *compiler) required(e *element, names ...string) *element {
	found := c.optional(e, names...)
	if found == nil {
		c.fail(e, "<%s> needs a <%s>", e.name, strings.Join(names, "> or <"))
	}
	return cmp.Or(found, &element{name: names[0], line: e.line})
}

func (c *compiler) formula(e *element) *formula {
	f, err := parseFormula(string(e.text), c.variables)
	if err != nil {
		c.fail(e, "<%s>: %v", e.name, err)
		return &formula{}
	}
	return f
}
