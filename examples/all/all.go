// Package all lists the example plugins, for programs and tests that want every one.
package all

import (
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/examples/boss"
	"github.com/sortie-engine/sortie/examples/diver"
	"github.com/sortie-engine/sortie/examples/pickup"
	"github.com/sortie-engine/sortie/examples/sentinel"
	"github.com/sortie-engine/sortie/examples/splitter"
)

// Plugins returns the diver, the splitter, the two bosses with their waves, and the pick-up.
func Plugins() []ecs.Plugin {
	return []ecs.Plugin{diver.Kind, splitter.Kind, boss.Plugin, sentinel.Wave, pickup.Plugin}
}
