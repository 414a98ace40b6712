package ecs

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/sortie-engine/sortie/ecs/internal/plain"
)

// A Plugin adds components, archetypes and systems to a world.
type Plugin interface {
	// Info describes the plugin.
	Info() PluginInfo
	// Install sets one world up. It runs for every world, on many goroutines at
	// once, so it keeps what it makes in closures and never in the plugin.
	// It cannot spawn: a system does that.
	Install(w *World)
}

// PluginInfo describes a plugin.
type PluginInfo struct {
	// Name is unique in a world, and follows the rule of CheckName.
	Name string
	// Version is recorded in replays. Raise it when the plugin plays differently.
	Version int
	// Needs are installed before this plugin, and need not be listed themselves.
	Needs []Plugin

	_ struct{}
}

// NewPlugin makes a plugin of a function.
func NewPlugin(name string, version int, install func(w *World), needs ...Plugin) Plugin {
	return &funcPlugin{PluginInfo{Name: name, Version: version, Needs: needs}, install}
}

type funcPlugin struct {
	info    PluginInfo
	install func(*World)
}

func (p *funcPlugin) Info() PluginInfo { return p.info }
func (p *funcPlugin) Install(w *World) { p.install(w) }

// Plugins describes the world's plugins, in the order of their installation.
func (w *World) Plugins() []PluginInfo { return slices.Clone(w.plugins) }

// CheckName returns an error unless name is 1 to 32 lower-case letters, digits,
// '-' and '_', starting with a letter. Such a name is safe in a tuning file, a
// log, a file name and a metric label.
func CheckName(name string) error {
	ok := name != "" && len(name) <= 32
	for i, c := range name {
		ok = ok && ('a' <= c && c <= 'z' || i > 0 && ('0' <= c && c <= '9' || c == '-' || c == '_'))
	}
	if !ok {
		return fmt.Errorf("the Name %q must be 1 to 32 of a-z, 0-9, '-' and '_', starting with a letter", name)
	}
	return nil
}

func (w *World) install(base, others []Plugin) error {
	all := slices.Concat(base, others)
	if slices.ContainsFunc(all, isNil) {
		return errors.New("a plugin is nil")
	}
	slices.SortStableFunc(all[len(base):], func(a, b Plugin) int {
		return cmp.Compare(a.Info().Name, b.Info().Name)
	})
	seen := make(map[string]Plugin, len(all))
	for _, p := range all {
		if err := w.installOnce(p, seen); err != nil {
			return err
		}
	}
	return nil
}

func (w *World) installOnce(p Plugin, seen map[string]Plugin) (err error) {
	info := p.Info()
	if other, ok := seen[info.Name]; ok {
		if reflect.ValueOf(p).Comparable() && p == other {
			return nil
		}
		return fmt.Errorf("two plugins have the Name %q: rename one", info.Name)
	}
	seen[info.Name] = p
	if err := CheckName(info.Name); err != nil {
		return fmt.Errorf("plugin %T: %w", p, err)
	}
	for _, need := range info.Needs {
		if isNil(need) {
			return fmt.Errorf("plugin %q: one of its Needs is nil", info.Name)
		}
		if err := w.installOnce(need, seen); err != nil {
			return err
		}
	}
	defer func() {
		if mistake := recover(); mistake != nil {
			err = fmt.Errorf("plugin %q: %v", info.Name, mistake)
		}
	}()
	w.plugins = append(w.plugins, info)
	w.lastSalt = plain.HashName(info.Name)
	p.Install(w)
	return nil
}

func isNil(p Plugin) bool {
	v := reflect.ValueOf(p)
	return p == nil || v.Kind() == reflect.Pointer && v.IsNil()
}

// Tune returns the struct defaults with the world's tuning applied, and offers
// its tagged fields to tuning files under [table]:
//
//	Heal  int         `tune:"heal" help:"health restored" min:"1" max:"100"`
//	Drift fixed.Speed `tune:"drift" help:"speed to the left"`
//
// A field is an integer, a bool, a fixed.Vec or a unit of package fixed; min
// and max are in the file's units. docs/tuning.md has the details.
func Tune[T any](w *World, table string, defaults T) T {
	w.mustBeInSetUp("Tune")
	if w.config.Tune != nil {
		if err := w.config.Tune(table, &defaults); err != nil {
			panic(err)
		}
	}
	return defaults
}
