package enemy

import (
	"errors"
	"fmt"
	"math"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/limit"
	"github.com/sortie-engine/sortie/internal/rules"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/systems/script"
)

// A Phase is one part of the fight against a boss, such as a spell card. It ends
// when its Health is gone or its Limit is up, and that clears all the enemies'
// bullets. Only Health is required. The numbers of a kind's first phase can be
// tuned under [enemy.NAME.phase1], and so on.
type Phase struct {
	_ struct{}

	// Title is shown at the boss's bar, with the time that is left and the Bonus.
	Title string
	// Health fills the bar anew. The kind's HealthPerPlayer is added to it.
	Health int `tune:"health" help:"damage that ends it" min:"1" max:"100000000"`
	// Limit, unless zero, is the longest that it lasts: 1 s to an hour.
	Limit fixed.Duration `tune:"limit" help:"the longest that it lasts; 0 for no limit" min:"0" max:"3600"`
	// Bonus is scored when its Health is gone in time, by each player who has
	// lived through all of it unhurt. See also Forfeit.
	Bonus int `tune:"bonus" help:"points for each player who wins it unhurt" min:"0" max:"1000000000"`

	// Intro runs first, as to bring the boss to its place. Until it ends the
	// boss cannot be hurt, and the clock stands still.
	Intro script.Step
	// Script then runs, and is cut short when the phase ends.
	Script script.Step
}

func (p *Phase) check() error {
	switch {
	case p.Health < 1 || p.Health > 100_000_000:
		return errors.New("the Health must be 1 to 100,000,000")
	case p.Limit != 0 && (p.Limit < fixed.Second || p.Limit > 3600*fixed.Second):
		return errors.New("the Limit must be 0, or 1 s to an hour, as in 30 * fixed.Second")
	case p.Bonus < 0 || p.Bonus > 1_000_000_000:
		return errors.New("the Bonus must be 0 to 1,000,000,000")
	}
	return rules.CheckText("Title", p.Title)
}

// Forfeit costs a player the Bonus of every Phase that is being fought, as being
// hurt does. Call it when they use a bomb, say.
func Forfeit(w *ecs.World, player wire.PlayerID) {
	if all := ecs.Resource[fights](w); all.announce != nil {
		for _, f := range all.fight.All() {
			f.Unhurt &^= bitOf(player)
		}
	}
}

func bitOf(player wire.PlayerID) uint64 { return 1 << (player - 1) }

// script returns all that one of the kind runs.
func (k *Kind[S]) script() script.Step {
	if len(k.Phases) == 0 {
		return k.Script
	}
	var steps []script.Step
	for i, p := range k.Phases {
		begin := script.Call(func(a script.Actor) { phasesOf(a).begin(a.Entity, i) })
		over := script.When(func(a script.Actor) bool { return phasesOf(a).fight.Get(a.Entity).Phase > i })
		steps = append(steps, script.Seq(p.Intro, begin, script.Until(over, p.Script)))
	}
	return script.Together(script.Seq(steps...), k.Script)
}

func phasesOf(a script.Actor) *phases {
	e, _ := Get(a.World(), a.Entity)
	return e.installed.phases
}

// tunePhases checks the kind's Phases, and returns them as tuned, or nil if it has none.
func (k *Kind[S]) tunePhases(b *installed) *phases {
	switch {
	case len(k.Phases) == 0:
		return nil
	case len(k.Phases) > limit.Phases:
		panic(fmt.Errorf("it has %d Phases, and the limit is %d", len(k.Phases), limit.Phases))
	case k.Health != 0:
		panic(errors.New("it has Phases, which bring their own Health: leave the kind's out"))
	case k.Boss == "":
		panic(errors.New("it has Phases, so it needs a Boss to label their bar"))
	}
	ps := &phases{installed: b, fights: fightsOf(b.world)}
	for i, p := range k.Phases {
		if err := p.check(); err != nil {
			panic(fmt.Errorf("in Phases[%d], %w", i, err))
		}
		p = ecs.Tune(b.world, fmt.Sprintf("enemy.%s.phase%d", k.Name, i+1), p)
		ps.list, ps.total = append(ps.list, p), min(ps.total+p.Health, math.MaxInt32)
		ps.told = append(ps.told, wire.Phase{Title: p.Title, Bonus: p.Bonus})
	}
	ps.kinds = append(ps.kinds, ps)
	return ps
}
