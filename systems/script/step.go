// Package script says what happens in order, for enemies, bullets and stages.
// It is made to be imported with a dot:
//
//	Script: Seq(
//		MoveTo(fixed.Pixels(1500, 540), 2*fixed.Second),
//		Until(HealthBelow(65*fixed.Percent), Loop(Ring(Needle, 24), Wait(200*fixed.Millisecond))),
//		Together(Loop(Follow(figureEight)), Loop(Beam(Lance, Aimed), Wait(3*fixed.Second))),
//	)
//
// A Step never changes, and any number of entities share it: each keeps only
// its place, as plain data. Scripts count game time, and allocate nothing as
// they run. A mistake in one stops the program at start-up, with its line.
//
// If a script has changed when a saved world is loaded, each entity goes on from
// the same step, or from the nearest if that is gone. A formation's members, and
// bullets with Then, know their script by its steps and numbers, so they keep it
// when others are added or removed. docs/bullets.md is the guide.
package script

import (
	"slices"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/systems/script/internal/flow"
)

// A Step is a script, or a part of one. The zero Step does nothing.
type Step struct{ node *flow.Node }

// Needs returns the plugins that a plugin with this script must list in its
// own Needs: the kinds that it fires and spawns, and what runs it.
func (s Step) Needs() []ecs.Plugin {
	if s.node == nil {
		return nil
	}
	return slices.Concat([]ecs.Plugin{flow.Plugin}, s.node.Needs)
}

// Install readies the script in a world, and returns the function that has an
// entity run it, in place of any that it was started on before. The entity
// needs a Body and a Display. Call it in the Install of a plugin that has
// s.Needs. The name is the script's in a saved world.
//
// An enemy.Kind, a weapon and a stage do this for their own Script.
func (s Step) Install(w *ecs.World, name string) (start func(ecs.Entity)) {
	if s.node == nil {
		return func(ecs.Entity) {}
	}
	m, script := ecs.Resource[flow.Machine](w), &flow.Script{Root: inTurn([]Step{s})}
	if m.World == nil {
		panic("it installs a script, so its Needs must include the script's Needs()")
	}
	if whole := s.node.Whole; whole != nil {
		if start = whole(w, name); start != nil {
			return start
		}
	}
	m.Install(name, script)
	return func(e ecs.Entity) { m.Start(e, script) }
}

// inTurn returns a sequence even of one step, and never a sequence of one
// sequence, so that a script that gains a step keeps its outline.
func inTurn(steps []Step) *flow.Node {
	if len(steps) == 1 && steps[0].node != nil && steps[0].node.IsSeq() {
		return steps[0].node
	}
	var nodes []*flow.Node
	for _, s := range steps {
		if s.node != nil {
			nodes = append(nodes, s.node)
		}
	}
	return flow.Seq(nodes...)
}
