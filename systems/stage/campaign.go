// Package stage has scripts direct a match: a Campaign of stages that can be
// won, or one Wave among the others. docs/games.md is the guide.
//
// A stage is a script of formations, pauses, banners and a boss. It takes the
// place of a wave, so the dead return when the next begins, and the command
// line's --stage starts at any.
package stage

import (
	"fmt"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/internal/rules"
	"github.com/sortie-engine/sortie/systems"
	"github.com/sortie-engine/sortie/systems/choice"
	"github.com/sortie-engine/sortie/systems/script"
)

// A Campaign is stages that follow one another, and a pointer to it is a
// plugin. The first begins at once, and the end of the last wins the match.
type Campaign struct {
	// Name, Version and Needs are as in an enemy.Kind.
	Name    string
	Version int
	Needs   []ecs.Plugin
	Stages  []script.Step
	// Start, unless nil, lets the host choose where to begin: its nth value is the nth stage.
	Start *choice.Option

	_ struct{}
}

// Info implements ecs.Plugin.
func (c *Campaign) Info() ecs.PluginInfo {
	all := needs(c.Needs, script.Seq(c.Stages...))
	if c.Start != nil {
		all = append(all, c.Start)
	}
	return ecs.PluginInfo{Name: c.Name, Version: c.Version, Needs: all}
}

// Install implements ecs.Plugin.
func (c *Campaign) Install(w *ecs.World) {
	if len(c.Stages) == 0 {
		panic("it has no Stages")
	}
	if c.Start != nil {
		if len(c.Start.Values) > len(c.Stages) {
			panic(fmt.Errorf("its Start has %d Values, and it has %d Stages", len(c.Start.Values), len(c.Stages)))
		}
		rules.Of(w).Choices.Stage = rules.Find[rules.Option](w, c.Start)
	}
	g := systems.Of(w)
	for i, s := range c.Stages {
		after := next
		if i == len(c.Stages)-1 {
			after = Win
		}
		direct(w, fmt.Sprint(c.Name, " ", i+1), i+1, script.Seq(s, after))
	}
	g.DirectWaves(func(int, *ecs.Rand) { g.Win() }) // the match was started past its last stage
	g.SetNextWave(0)
	rules.Of(w).Waves.SetLast(len(c.Stages))
}

// Win and Lose are steps that end the match.
var (
	Win  = script.Call(func(a script.Actor) { a.Game().Win() })
	Lose = script.Call(func(a script.Actor) { a.Game().Lose() })
)
