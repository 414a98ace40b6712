package game

import (
	"cmp"
	"fmt"
	"io/fs"
	"sync/atomic"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/assetfs"
	"github.com/sortie-engine/sortie/internal/rules"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game/internal/assets"
	"github.com/sortie-engine/sortie/systems/enemy"
	"github.com/sortie-engine/sortie/systems/ship"
)

// A Design declares a game of one's own, and a pointer to it is a plugin: pass
// it to cli.Main, NewRules or whatever else takes plugins. A program has at most
// one. Only Name is required. docs/games.md is the guide.
type Design struct {
	// Name follows the rule of ecs.CheckName.
	Name string
	// Version is recorded in replays. Raise it when the game plays differently.
	Version int
	// Title is what players see: the Name if it is empty.
	Title string
	// Plugins are the game's enemies, stages, gauges, sounds and so on.
	Plugins []ecs.Plugin
	// Field is the size of the field: 1920 × 1080 px if zero, or 1080 × 1920 in a
	// game that flies up or down. It can be tuned as game.field.
	Field fixed.Vec
	// View, unless zero, is the size of the part of the field that players see. One
	// camera for the room follows the ships, and none can leave the others' view.
	// It can be tuned as game.view, and game.view_start is where it starts.
	View fixed.Vec
	// Forward is the way that ships face and fire, and that enemies come from:
	// fixed.Right, Down, Left or Up. Places and sizes stay those of the screen.
	Forward fixed.Angle
	// Upright keeps the picture from being turned on its side to fit a phone that
	// is held the other way.
	Upright bool
	// Tuning is the text of a tuning file. It lies over the plugins' own numbers,
	// and under an operator's file.
	Tuning string
	// Assets holds the files that looks, maps, backdrops, sounds and music name. They
	// are read and checked once, and others in it are not served.
	Assets fs.FS
	// Controls say how ships are flown, as ship.TwinStick does.
	Controls ship.Controls
	// BuiltinEnemies keeps the five built-in kinds of enemy.
	BuiltinEnemies bool
	// BuiltinWaves keeps the waves that come by the clock and draw enemies by Weight.
	BuiltinWaves bool
	// BestScores, unless nil, has a server keep a table of best scores, which the
	// page shows and GET /scores gives. An exported game always has one.
	BestScores *BestScores

	loaded atomic.Pointer[assets.Store]
}

// Info implements ecs.Plugin.
func (d *Design) Info() ecs.PluginInfo {
	return ecs.PluginInfo{Name: d.Name, Version: d.Version, Needs: d.Plugins}
}

// Install implements ecs.Plugin.
func (d *Design) Install(w *ecs.World) {
	if err := rules.CheckText("Title", d.Title); err != nil {
		panic(err)
	}
	declared := &rules.Of(w).Declared
	declared.Title, declared.Staged = cmp.Or(d.Title, d.Name), !d.BuiltinWaves
	declared.Upright = d.Upright
	rules.Of(w).Gear.SetControls(d.Controls)
	if !d.BuiltinWaves {
		rules.Of(w).Waves.Disable()
	}
}

func (d *Design) layout() rules.Layout {
	if d == nil {
		return rules.Layout{}
	}
	return rules.Layout{Field: d.Field, View: d.View, Forward: d.Forward, Assets: &d.Assets}
}

// base returns what is built into the game. With no Design that is everything.
func (d *Design) base() []ecs.Plugin {
	base := []ecs.Plugin{rules.Plugin(d.layout())}
	if d == nil || d.BuiltinEnemies {
		base = append(base, enemy.Builtin()...)
	}
	return base
}

// load reads the files that c names, unless an earlier call has.
func (d *Design) load(c *wire.Catalogue, made []*assetfs.Made) (*assets.Store, error) {
	store, err := assets.Load(d.Assets, c, made, d.loaded.Load())
	if err == nil {
		d.loaded.Store(store)
	}
	return store, err
}

// findDesign returns the Design among plugins and all that they need, or nil.
func findDesign(plugins []ecs.Plugin) (*Design, error) {
	switch found := rules.Among[*Design](plugins); len(found) {
	case 0:
		return nil, nil
	case 1:
		if err := found[0].layout().Check(); err != nil {
			return nil, fmt.Errorf("game %q: %w", found[0].Name, err)
		}
		return found[0], nil
	default:
		return nil, fmt.Errorf("%q and %q are both a game.Design, and a program has one", found[0].Name, found[1].Name)
	}
}
