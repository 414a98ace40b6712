package rules

import (
	"fmt"
	"slices"
	"strings"
)

// Hooks may run inside one another twice as deep as the entity limit, which is
// the most that a system can spawn, and spareNesting more: so a chain in which
// each Died kills the next, or each Born spawns it, always fits.
// Deeper is taken for a
// loop without end, and panics: that ends the room, where a stack overflow would
// end the server.
const spareNesting = 1000

// nesting holds the kinds whose hooks are running, the innermost last.
type nesting struct{ kinds []uint16 }

func (n *nesting) enter(k *Kind) {
	if len(n.kinds) >= 2*k.game.world.EntityLimit()+spareNesting {
		n.overflow(k.game)
	}
	n.kinds = append(n.kinds, k.index)
}

func (n *nesting) leave() { n.kinds = n.kinds[:len(n.kinds)-1] }

func (n *nesting) overflow(g *Game) {
	var names []string
	for _, i := range n.kinds[len(n.kinds)/2:] { // by then, only those of the loop
		names = append(names, fmt.Sprintf("%q", g.Kinds.all[i].Name()))
	}
	slices.Sort(names)
	panic(fmt.Errorf("the hooks of kind %s call each other without end (%d deep): "+
		"look for a Hit or Died that damages, or a Born that spawns, whatever called it", strings.Join(slices.Compact(names), " and "), len(n.kinds)))
}
