package game

import (
	"fmt"
	"slices"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/internal/host"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game/internal/tuning"
	"github.com/sortie-engine/sortie/systems"
	"github.com/sortie-engine/sortie/systems/enemy"
)

// RulesVersion is the newest version of the rules. It rises only when a fault in
// them is corrected: a new rule is a tuning key whose default is the old
// behaviour. A replay records its version, and is played by it.
const RulesVersion = 2

// MaxTuningSize is the most bytes that Rules.Tune accepts: 256 KiB.
const MaxTuningSize = tuning.MaxFileSize

// Rules are a set of plugins and their tuning, checked once. They never change,
// and any number of worlds and goroutines may share them.
type Rules struct {
	version   int
	plugins   []ecs.Plugin
	sheet     *tuning.Sheet
	catalogue wire.Catalogue
	installed []ecs.PluginInfo
	systems   []SystemInfo
}

// SystemInfo names a system and its stage.
type SystemInfo struct {
	Name  string
	Stage ecs.Stage
}

// NewRules returns the built-in game with the given plugins, at its default
// tuning. The error names the plugin and the field of any mistake in them.
func NewRules(plugins ...ecs.Plugin) (*Rules, error) { return newRules(slices.Clone(plugins), nil) }

// newRules builds one world, to find mistakes and to learn what the plugins declare.
func newRules(plugins []ecs.Plugin, changes tuning.Changes) (*Rules, error) {
	r := &Rules{version: RulesVersion, plugins: plugins, sheet: tuning.NewSheet(changes)}
	base := builtin()
	w, err := ecs.New(ecs.Config{Tune: r.sheet.Declare}, base, plugins...)
	if err != nil {
		return nil, changes.Locate(err)
	}
	r.catalogue = host.Of(w).Catalogue()
	r.installed = w.Plugins()[len(base):]
	for _, s := range w.Systems() {
		r.systems = append(r.systems, SystemInfo{s.Name, s.Stage})
	}
	return r, nil
}

func builtin() []ecs.Plugin { return append([]ecs.Plugin{systems.Plugin()}, enemy.Builtin()...) }

// Tune returns the same plugins with a TOML file laid over their defaults, and
// not over r's tuning. Each mistake in the file is reported with its line.
func (r *Rules) Tune(file []byte) (*Rules, error) {
	changes, err := r.sheet.Parse(file)
	if err != nil {
		return nil, err
	}
	tuned, err := newRules(r.plugins, changes)
	if err != nil {
		return nil, err
	}
	return tuned.AtVersion(r.version)
}

// Version returns the version of the rules: RulesVersion, unless AtVersion set it.
func (r *Rules) Version() int { return r.version }

// AtVersion returns the same plugins and tuning under an earlier version of the
// rules, with the faults that it had, so that an old match plays as it did.
func (r *Rules) AtVersion(version int) (*Rules, error) {
	if version < 1 || version > RulesVersion {
		return nil, fmt.Errorf("there is no rules version %d: this program has versions 1 to %d", version, RulesVersion)
	}
	earlier := *r
	earlier.version = version
	return &earlier, nil
}

// Tuning returns every number of the rules as a file with comments, which Tune
// reads back exactly.
func (r *Rules) Tuning() []byte { return r.sheet.Print() }

// Catalogue describes the rules to clients. Its slices are shared: do not change them.
func (r *Rules) Catalogue() wire.Catalogue { return r.catalogue }

// Plugins describes the plugins beyond the built-in game, with those that they
// need, in an order that does not depend on how they were listed.
func (r *Rules) Plugins() []ecs.PluginInfo { return slices.Clone(r.installed) }

// Systems returns the order of a tick.
func (r *Rules) Systems() []SystemInfo { return slices.Clone(r.systems) }
