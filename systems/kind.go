package systems

import (
	"github.com/sortie-engine/sortie/components"
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/internal/rules"
	"github.com/sortie-engine/sortie/net/wire"
)

// A Kind is a sort of entity that players see, in one world. Its Spawn and
// SpawnWith make one, OnSpawn fills in each new one, and Count, All and Tables find
// those that live. Name, Index, Role, Size and FullHealth describe it.
type Kind = rules.Kind

// NewKind declares a kind of entity that is sent to clients and drawn, such as
// a pick-up. It has a Body, a Display and the given components. With Motion it
// flies by itself. With Motion, Missile and a missile's Role it also hits.
// With Hull and the enemy's Role it can be shot, and hurts to touch. With Hull
// and the Role of an enemy's missile it can be shot down. Missiles pass through
// any other Role, whose Hull is hurt by Game.Damage.
func (g *Game) NewKind(info wire.Kind, with ...ecs.AnyComponent) *Kind {
	if info.Ribbon != 0 {
		panic("only a bullet.Kind can have a Ribbon")
	}
	return g.rules.Kinds.New(info, with...)
}

// Kinds returns every kind, in the order of the catalogue.
func (g *Game) Kinds() []*Kind { return g.rules.Kinds.All() }

// Kind returns the kind with the given name. It panics if there is none, which
// in a plugin's Install is reported as a mistake at start-up.
func (g *Game) Kind(name string) *Kind { return g.rules.Kinds.Named(name) }

// KindOf returns e's kind, or nil if it is not Alive or has none.
func (g *Game) KindOf(e ecs.Entity) *Kind { return g.rules.Kinds.Of(e) }

// Attach fixes e to a carrier, and puts it there at once. Calling it again
// changes how e is fixed, and Attachment.Remove lets it go.
func (g *Game) Attach(e ecs.Entity, a components.Attachment) { g.rules.Attachments.Attach(e, a) }
