package bulletml

import (
	"cmp"

	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/systems/script/internal/flow"
)

// A shot is the part that a <fire> and its <bullet> have in common.
type shot struct {
	byLabel          bool
	args             []*formula
	direction, speed *value
}

// shot returns the element that e is or names, and how it aims.
func (c *compiler) shot(e *element, name string) (*element, shot) {
	s := shot{byLabel: e.name != name}
	if s.byLabel {
		s.args, e = c.args(e), c.target(e, name)
	}
	s.direction, s.speed = c.value(c.optional(e, "direction")), c.value(c.optional(e, "speed"))
	return e, s
}

func (c *compiler) fire(e *element) *flow.Node {
	fire, first := c.shot(e, "fire")
	bullet, second := c.shot(c.required(fire, "bullet", "bulletRef"), "bullet")
	if first.speed == nil && second.speed == nil {
		second.speed = &value{formula: &formula{value: one}}
	}
	if first.direction == nil && second.direction == nil {
		second.direction = &value{formula: &formula{}}
	}
	node, then, kept, from := flow.Node{Name: "fire"}, c.script(bullet), paramsOf(bullet), c.From
	if then != nil {
		node.Gives = []*flow.Script{then}
	}
	if c.inBullet {
		from = fixed.Vec{}
	}
	shots, inBullet := [2]shot{first, second}, c.inBullet
	return flow.Instant(node, func(r *flow.Run) {
		var course wire.Course
		var passed [2][flow.MaxParams]int64
		params, origin := r.Scope.Params, r.Body.Center().Add(from)
		for i := range shots {
			s := &shots[i]
			if s.byLabel {
				pass(passed[i][:], s.args, params, r)
				params = passed[i][:]
			}
			if s.speed != nil {
				course.Speed = c.nextSpeed(s.speed, params, r)
			}
			if s.direction != nil {
				course.Heading = c.direction(s.direction, params, r, origin).Normal()
				r.Scope.Shared[lastHeading] = 1 + int64(course.Heading)
			}
		}
		occupy(r, inBullet, 1)
		args := r.Scope.Args[:kept]
		pass(args[copy(args, params):], nil, nil, r)
		r.Fire(r.Bullets(c.Bullet), origin, course, then, args)
	})
}

// script returns that of a <bullet>, or nil if it has no action. It is compiled
// later, since a bullet may fire its own like.
func (c *compiler) script(bullet *element) *flow.Script {
	if len(bullet.all("action", "actionRef")) > 0 && c.bullets[bullet] == nil {
		c.bullets[bullet] = &flow.Script{Label: c.file + " " + cmp.Or(bullet.label, "bullet"), ForBullets: true}
		c.waiting = append(c.waiting, bullet)
	}
	return c.bullets[bullet]
}
