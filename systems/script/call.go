package script

import (
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/systems/script/internal/flow"
)

// Call calls f, and takes no time. f keeps what it remembers in components or
// in ecs.State, and needs are the plugins that it relies on. For an enemy and
// its state there is enemy.Call.
func Call(f func(a Actor), needs ...ecs.Plugin) Step {
	if f == nil {
		return mistake("Call has no function")
	}
	return Step{flow.Instant(flow.Node{Name: "call", Needs: needs}, func(r *flow.Run) { f(actorOf(r)) })}
}

// Show shows a hud.Banner or an art.Backdrop, and takes no time.
func Show(thing interface {
	ecs.Plugin
	Show(w *ecs.World)
}) Step {
	return Call(func(a Actor) { thing.Show(a.World()) }, thing)
}

// Play starts an art.Sound or an art.Music, and takes no time.
func Play(thing interface {
	ecs.Plugin
	Play(w *ecs.World)
}) Step {
	return Call(func(a Actor) { thing.Play(a.World()) }, thing)
}

// Vanish removes the actor at the end of the tick, as if it had left the field.
var Vanish = Step{flow.Instant(flow.Node{Name: "vanish"}, func(r *flow.Run) { r.Game.Depart(r.Entity) })}

// SetLook shows the actor with another of its kind's looks.
func SetLook(look uint8) Step {
	return Step{flow.Instant(flow.Node{Name: "look"}, func(r *flow.Run) { r.Display.Look = look }).With(int64(look))}
}
