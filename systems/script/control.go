package script

import (
	"math"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/systems/script/internal/flow"
)

// Seq runs steps one after another. So does every step that takes several,
// but for Together, During and OneOf.
func Seq(steps ...Step) Step { return Step{inTurn(steps)} }

// Wait lets game time pass.
func Wait[T aTime](d T) Step {
	return picking(func(p *picks) Step { return wait(value[fixed.Duration](p, d)) })
}

func wait(d fixed.Duration) Step {
	if err := checkTime("Wait", d); err != nil {
		return Step{flow.Mistake(err)}
	}
	if d == 0 {
		return Step{}
	}
	return Step{flow.Wait(func(*flow.Run) fixed.Duration { return d }).With(int64(d))}
}

// Repeat runs steps n times.
func Repeat[N aCount](n N, steps ...Step) Step {
	return picking(func(p *picks) Step { return repeat(value[int](p, n), steps...) })
}

func repeat(n int, steps ...Step) Step {
	if n < 0 {
		return mistake("Repeat is given a count of %d", n)
	}
	return Step{flow.Repeat(func(*flow.Run) int64 { return int64(n) }, inTurn(steps)).With(int64(n))}
}

// Loop runs steps again and again. One of them must take time.
func Loop(steps ...Step) Step {
	body := inTurn(steps)
	if !body.Timed {
		return mistake("nothing in this Loop takes time, so it would never let the tick end: add a Wait")
	}
	return Step{flow.Repeat(func(*flow.Run) int64 { return math.MaxInt64 - 1 }, body)}
}

// Together runs steps side by side, and ends when all have ended.
func Together(steps ...Step) Step { return Step{flow.Together(len(steps), apart(steps)...)} }

// During runs the others beside lead, and cuts them short when lead ends.
// During(Wait(d), step) runs a step for a time.
func During(lead Step, others ...Step) Step {
	return Step{flow.Together(1, apart(append([]Step{lead}, others...))...)}
}

// OneOf runs one of the steps, drawn at random.
func OneOf(steps ...Step) Step {
	if len(steps) == 0 {
		return mistake("OneOf has nothing to choose from")
	}
	return Step{flow.Choose(func(r *flow.Run) int { return ecs.Between(r.Rand, 0, len(steps)-1) }, apart(steps)...)}
}

func apart(steps []Step) []*flow.Node {
	nodes := make([]*flow.Node, len(steps))
	for i := range steps {
		nodes[i] = inTurn(steps[i : i+1])
	}
	return nodes
}

// Until runs steps, and ends as soon as c holds, wherever they have got to.
// If they end first, or there are none, it waits for that.
func Until(c Condition, steps ...Step) Step {
	if err := c.check("Until"); err != nil {
		return Step{flow.Mistake(err)}
	}
	return Step{flow.Until(c.holds, inTurn(steps))}
}

// If runs steps if c holds when it is reached.
func If(c Condition, steps ...Step) Step {
	if err := c.check("If"); err != nil {
		return Step{flow.Mistake(err)}
	}
	return Step{flow.Choose(func(r *flow.Run) int {
		if c.holds(r) {
			return 0
		}
		return -1
	}, inTurn(steps))}
}
