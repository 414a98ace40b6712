// Package all lists the example plugins, for programs and tests that want every one.
package all

import (
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/examples/boss"
	"github.com/sortie-engine/sortie/examples/diver"
	"github.com/sortie-engine/sortie/examples/pickup"
	"github.com/sortie-engine/sortie/examples/splitter"
)

// Plugins returns the diver, the splitter, the boss with its wave, and the pick-up.
func Plugins() []ecs.Plugin {
	return []ecs.Plugin{diver.Kind, splitter.Kind, boss.Plugin, pickup.Plugin}
}
