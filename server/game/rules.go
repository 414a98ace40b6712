package game

import (
	"fmt"
	"maps"
	"slices"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/internal/assetfs"
	"github.com/sortie-engine/sortie/internal/rules"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game/internal/assets"
	"github.com/sortie-engine/sortie/server/game/internal/tuning"
)

// RulesVersion is the newest version of the rules. It rises only when a fault in
// them is corrected: a new rule is a tuning key whose default is the old
// behaviour. A replay records its version, and is played by it.
const RulesVersion = 3

// MaxTuningSize is the most bytes that Rules.Tune accepts: 256 KiB.
const MaxTuningSize = tuning.MaxFileSize

// Rules are a set of plugins and their tuning, checked once. They never change,
// and any number of worlds and goroutines may share them.
type Rules struct {
	version   int
	base      []ecs.Plugin // what is built in
	plugins   []ecs.Plugin
	defaults  tuning.Changes // the Design's
	scores    *BestScores    // the Design's
	assets    *assets.Store
	made      []*assetfs.Made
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

// NewRules returns the built-in game with the given plugins, or the game of the
// Design among them, at its default tuning. The error names the plugin and the
// field, or the file, of any mistake in them.
func NewRules(plugins ...ecs.Plugin) (*Rules, error) {
	design, err := findDesign(plugins)
	if err != nil {
		return nil, err
	}
	r := &Rules{version: RulesVersion, base: design.base(), plugins: slices.Clone(plugins)}
	if err := r.build(nil); err != nil {
		return nil, err
	}
	if err := assets.CheckCues(&r.catalogue); err != nil {
		return nil, err
	}
	if design == nil {
		return r, nil
	}
	if r.assets, err = design.load(&r.catalogue, r.made); err != nil {
		return nil, fmt.Errorf("game %q: %w", design.Name, err)
	}
	if r.scores, err = design.BestScores.complete(plugins); err != nil {
		return nil, fmt.Errorf("game %q: in its BestScores, %w", design.Name, err)
	}
	defaults, err := r.sheet.Parse([]byte(design.Tuning))
	if err == nil {
		err = r.build(defaults)
	}
	if err != nil {
		return nil, fmt.Errorf("game %q: in its Tuning, %w", design.Name, err)
	}
	r.defaults = defaults
	return r, nil
}

// build makes one world, to find mistakes and to learn what the plugins declare.
func (r *Rules) build(changes tuning.Changes) error {
	all := tuning.Changes{}
	maps.Copy(all, r.defaults)
	maps.Copy(all, changes)
	r.sheet = tuning.NewSheet(all)
	w, err := ecs.New(ecs.Config{Tune: r.sheet.Declare}, r.base, r.plugins...)
	if err != nil {
		return changes.Locate(err)
	}
	rules.Of(w).Declared.Assets = r.assets.List()
	r.catalogue, r.made = rules.Of(w).Catalogue(), rules.Of(w).Made
	r.installed, r.systems = w.Plugins()[len(r.base):], nil
	for _, s := range w.Systems() {
		r.systems = append(r.systems, SystemInfo{s.Name, s.Stage})
	}
	return nil
}

// Tune returns the same plugins with a TOML file laid over their defaults and
// the Design's, and not over r's tuning. Each mistake in the file is reported with its line.
func (r *Rules) Tune(file []byte) (*Rules, error) {
	changes, err := r.sheet.Parse(file)
	if err != nil {
		return nil, err
	}
	tuned := *r
	if err := tuned.build(changes); err != nil {
		return nil, err
	}
	return &tuned, nil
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

// Asset returns the content of the file with a wire.Asset's Hashed name, or
// false if the game has none such. The content is shared: do not change it.
func (r *Rules) Asset(hashed string) ([]byte, bool) { return r.assets.Content(hashed) }

// Plugins describes the plugins beyond the built-in game, with those that they
// need, in an order that does not depend on how they were listed.
func (r *Rules) Plugins() []ecs.PluginInfo { return slices.Clone(r.installed) }

// Systems returns the order of a tick.
func (r *Rules) Systems() []SystemInfo { return slices.Clone(r.systems) }
