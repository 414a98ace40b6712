package ship

import (
	"fmt"
	"reflect"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/internal/rules"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/systems"
)

// A Button is one of a game's four extra keys, with the label that players see.
type Button = wire.Button

// Gear is something that every ship has, such as a shield, a bomb or a combo.
// A pointer to it is a plugin, and only its Name is required. The hooks of
// several run in the order in which they were installed.
//
// S is the state that each ship keeps: a struct of integers, booleans, units of
// package fixed and ecs.Entity references that no other Gear uses, or struct{}.
type Gear[S any] struct {
	// Name is 1 to 32 lower-case letters, digits, '-' and '_', starting with a letter.
	Name string
	// Version is recorded in replays. Raise it when the gear plays differently.
	Version int
	// Needs lists the weapons, pods and other plugins that the hooks use.
	Needs []ecs.Plugin

	// Button, unless zero, is offered to players on keyboard, gamepad and touch.
	Button Button

	// State is what a ship's state is when its player joins. Its exported fields
	// that are tagged as for ecs.Tune can be tuned under [gear.NAME].
	State S

	// The hooks, all optional. They keep what they remember in state, and nowhere else.

	// Born runs when a ship joins, and each time that it comes back from the dead.
	Born func(s Ship, state *S)
	// Pressed runs when the Button of a living ship goes down.
	Pressed func(s Ship, state *S)
	// Tick runs on every tick of a living ship, after it has moved and fired.
	Tick func(s Ship, state *S)
	// Fired runs for each missile or bullet of the ship's, but for those that a
	// Fired hook fires.
	Fired func(s Ship, state *S, shot ecs.Entity)
	// Hit runs before a hit takes effect, and returns the damage to take. It does
	// not run while the ship is Protected, nor for damage that a Hit hook deals.
	Hit func(s Ship, state *S, hit Hit) (damage int)
	// Scored runs when the player kills an enemy, and returns the points to score.
	Scored func(s Ship, state *S, points int) int
	// Died runs when the ship's health reaches 0.
	Died func(s Ship, state *S)

	_ struct{}
}

// A Hit is a blow about to land on a ship.
type Hit struct {
	_ struct{}

	Damage int
	// By is the kind that touched the ship or fired the missile. It may be nil.
	By *systems.Kind
}

// Info implements ecs.Plugin.
func (g *Gear[S]) Info() ecs.PluginInfo {
	return ecs.PluginInfo{Name: g.Name, Version: g.Version, Needs: g.Needs}
}

// Install implements ecs.Plugin.
func (g *Gear[S]) Install(w *ecs.World) {
	gear := &rules.Of(w).Gear
	if g.Button != (Button{}) {
		gear.AddButton(g.Button)
	} else if g.Pressed != nil {
		panic("it has a Pressed hook and no Button")
	}
	slot := ecs.Resource[stateSlot[S]](w)
	if t := reflect.TypeFor[S](); slot.gear != "" && t.Size() > 0 {
		panic(fmt.Errorf("its state is a %v, as is that of %q: give each a type of its own", t, slot.gear))
	}
	slot.gear, slot.states = g.Name, ecs.Register[S](w)

	r := &runner[S]{Gear: *g, world: w, states: slot.states}
	r.State = ecs.Tune(w, "gear."+g.Name, g.State)
	gear.Add(r)
	w.AddSystem(ecs.System{Name: g.Name, Stage: ecs.Players, After: []string{"players"}, Run: r.run})
}

// A stateSlot is a world's one Gear whose state is an S.
type stateSlot[S any] struct {
	gear   string
	states ecs.Component[S]
}

// StateOf returns the ship's state for the Gear that keeps an S, as in
// StateOf[bombs](s).Left++. It panics if the game has no such gear.
func StateOf[S any](s Ship) *S {
	slot := ecs.Resource[stateSlot[S]](s.world)
	if slot.gear == "" {
		panic(fmt.Errorf("no Gear keeps a %v: add that gear to the game's Plugins, or to the Needs of the plugin that uses it", reflect.TypeFor[S]()))
	}
	return slot.states.Get(s.Entity)
}
