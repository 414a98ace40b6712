package command

import (
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/server/replay"
)

// build is set by the linker in a release archive.
var build string

type versionCommand struct {
	JSON bool `help:"Print one JSON object."`
}

func (*versionCommand) Help() string { return "Example:\n\n  sortie version --json" }

func (c *versionCommand) Run(e *env) error {
	v := struct {
		Build       string `json:"build"`
		Go          string `json:"go"`
		Platform    string `json:"platform"`
		ProtocolMin int    `json:"protocol_min"`
		ProtocolMax int    `json:"protocol_max"`
		Replay      int    `json:"replay"`
		Rules       int    `json:"rules"`
	}{buildName(), runtime.Version(), runtime.GOOS + "/" + runtime.GOARCH, proto.MinVersion, proto.MaxVersion, replay.FormatVersion, game.RulesVersion}
	if c.JSON {
		return e.printJSON(v)
	}
	_, err := fmt.Fprintf(e.stdout, "sortie %s (%s, %s)\nprotocol  %d to %d\nreplays   %d\nrules     %d\n",
		v.Build, v.Go, v.Platform, v.ProtocolMin, v.ProtocolMax, v.Replay, v.Rules)
	return err
}

// buildName returns the engine's version, also inside a studio's own program.
func buildName() string {
	if build != "" {
		return build
	}
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, module := range append(info.Deps, &info.Main) {
			if module.Path == "github.com/sortie-engine/sortie" && module.Replace == nil && module.Version != "(devel)" {
				return module.Version
			}
		}
	}
	return "development build"
}
