package enemytest

import (
	"errors"
	"fmt"
	"slices"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/rules"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/systems"
)

// inspect judges the state after a tick.
func (b *bout) inspect() error {
	all := 0
	b.left = 0
	for _, k := range b.game.Kinds() {
		all += k.Count()
		if k.Count() > 0 && (k == b.kind || k == b.first || k.Role() == wire.RoleEnemy) {
			if err := b.inspectKind(k); err != nil {
				return err
			}
		}
	}
	if all >= b.world.Engine().EntityLimit()*9/10 {
		return fmt.Errorf("it fills the world, with %d entities", all)
	}
	for _, d := range b.destroyed.All() {
		switch {
		case !d.Center.Shorter(fixed.Vec{X: flung}):
			return fmt.Errorf("it is out of bounds: a %s was flung to (%.0f, %.0f); does a product have two units in it?",
				d.Kind.Name(), d.Center.X.Pixels(), d.Center.Y.Pixels())
		case !d.Killed && !b.shown && slices.Contains(b.spawned, d.Enemy):
			return errors.New("it is out of bounds: it left without ever coming onto the field")
		}
	}
	return nil
}

func (b *bout) inspectKind(k *systems.Kind) error {
	looks := len(b.catalogue.Kinds[k.Index()].Looks)
	if !b.came && k == b.kind {
		b.came, b.cameAt = true, b.now
	}
	for _, t := range k.Tables() {
		displays, idle := b.game.Display.Column(t), b.now >= max(b.spare, b.cameAt)+siege && b.nobodyToChase(k, t)
		for i, body := range b.game.Body.Column(t) {
			// What is carried, or only lies there, is another's to take away.
			fixture := k.Role() == wire.RoleOther && b.game.Motion.Column(t) == nil && (body.Step == fixed.Vec{} || b.game.Attachment.Column(t) != nil)
			// A wave may go on for long after it has brought the kind.
			excused := fixture || idle || b.waves || b.first == nil && k != b.kind
			if !excused {
				b.left++
			}
			reachable := b.inReach(&body)
			b.shown = b.shown || k == b.first && reachable
			switch look := int(displays[i].Look); {
			case look >= looks:
				return fmt.Errorf("the %s has Look %d, but only %d Looks", k.Name(), look, looks)
			case excused || b.now < max(b.spare, b.cameAt)+siege:
			case reachable:
				return fmt.Errorf("it neither leaves nor dies: a %s is still there after %g s under fire", k.Name(), siege.Seconds())
			default:
				return fmt.Errorf("it neither leaves nor dies: a %s stays at (%.0f, %.0f), where no ship can hit it",
					k.Name(), body.Pos.X.Pixels(), body.Pos.Y.Pixels())
			}
		}
	}
	return nil
}

// nobodyToChase reports whether t holds chasers and every ship is dead. They then
// stand where they are, even off the field, through no fault of their kind.
func (b *bout) nobodyToChase(k *systems.Kind, t *ecs.Table) bool {
	_, alive := b.game.NearestShip(fixed.Vec{})
	return !alive && rules.Of(b.world.Engine()).Crowds.Chasers(k, t)
}
