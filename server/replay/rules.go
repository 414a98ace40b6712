package replay

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/server/internal/record/replayfile"
)

// Differences says, in a sentence each, how this program with the given plugins
// differs from the one that recorded the match. A plugin that was not recorded
// is no difference: the replay runs without it.
func (r *Replay) Differences(plugins ...ecs.Plugin) []string {
	rules, differences, err := r.rules(plugins)
	if err == nil {
		var changes []string
		_, changes, err = r.firstWorld(rules)
		if len(differences) == 0 { // else they say the same again
			differences = slices.DeleteFunc(changes, func(text string) bool { return strings.Contains(text, asRecorded) })
		}
	}
	if err != nil {
		differences = append(differences, err.Error())
	}
	return differences
}

// asRecorded is the name of a plugin that only sets the order of the others.
const asRecorded = "as-recorded"

// firstWorld returns the world before the replay's first tick, and what a saved
// one lost on the way into this program.
func (r *Replay) firstWorld(rules *game.Rules) (w *game.World, changes []string, err error) {
	w, err = game.New(rules, r.header.Options)
	if saved := r.header.Start.World; err == nil && saved != nil {
		changes, err = w.Load(saved)
	}
	return w, changes, err
}

// rules comes as near to the recorded rules as this program can.
func (r *Replay) rules(plugins []ecs.Plugin) (rules *game.Rules, differences []string, err error) {
	differ := func(format string, args ...any) { differences = append(differences, fmt.Sprintf(format, args...)) }
	version := r.header.RulesVersion
	if version < 1 || version > game.RulesVersion {
		differ("it was recorded with rules version %d, and this program has version %d", version, game.RulesVersion)
		version = game.RulesVersion
	}
	if rules, err = game.NewRules(plugins...); err != nil {
		return nil, differences, err
	}
	available := map[string]ecs.Plugin{}
	gather(available, plugins)
	var chosen []ecs.Plugin
	for _, recorded := range r.header.Plugins {
		p := available[recorded.Name]
		if p == nil {
			differ("it was recorded with plugin %s version %d, which this program lacks", recorded.Name, recorded.Version)
			continue
		}
		if v := p.Info().Version; v != recorded.Version {
			differ("it was recorded with plugin %s version %d, and this program has version %d", recorded.Name, recorded.Version, v)
		}
		chosen = append(chosen, p)
	}
	if !slices.EqualFunc(rules.Plugins(), chosen, func(a ecs.PluginInfo, b ecs.Plugin) bool { return a.Name == b.Info().Name }) {
		// As one plugin's needs they are installed in the recorded order.
		if rules, err = game.NewRules(ecs.NewPlugin(asRecorded, 1, func(*ecs.World) {}, chosen...)); err != nil {
			return nil, differences, err
		}
	}

	settings, unknown := knownTo(rules, r.header.Tuning)
	if len(unknown) > 0 {
		differ("it sets tuning values that this program lacks: %s", abridge(unknown))
	}
	if rules, err = rules.Tune(tuningFile(settings)); err != nil {
		return nil, differences, fmt.Errorf("this program does not accept the recorded tuning: %w", err)
	}
	rules, err = rules.AtVersion(version)
	return rules, differences, err
}

// gather lists plugins, and all that they need, by name.
func gather(byName map[string]ecs.Plugin, plugins []ecs.Plugin) {
	for _, p := range plugins {
		if info := p.Info(); byName[info.Name] == nil {
			byName[info.Name] = p
			gather(byName, info.Needs)
		}
	}
}

func knownTo(rules *game.Rules, settings []replayfile.Setting) (known []replayfile.Setting, unknown []string) {
	keys := map[string]bool{}
	for _, s := range replayfile.Settings(rules) {
		keys[s.Key] = true
	}
	for _, s := range settings {
		if keys[s.Key] {
			known = append(known, s)
		} else {
			unknown = append(unknown, s.Key)
		}
	}
	return known, unknown
}

func tuningFile(settings []replayfile.Setting) (file []byte) {
	for _, s := range settings {
		file = fmt.Appendf(file, "%s = %s\n", s.Key, s.Value)
	}
	return file
}

func abridge(names []string) string {
	const most = 3
	if len(names) <= most {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
}
