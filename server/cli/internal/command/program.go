package command

import (
	"fmt"
	"os"
	"runtime/debug"
	"strings"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/server/internal/shell"
)

// programRules returns the rules of a whole program. A test may try one plugin
// without its files, but a program may not.
func programRules(plugins []ecs.Plugin) (*game.Rules, error) {
	rules, err := game.NewRules(plugins...)
	if err != nil {
		return nil, err
	}
	c := rules.Catalogue()
	if files := c.Files(); len(files) > len(c.Assets) {
		return nil, fmt.Errorf("the file %q is missing: give the program a game.Design with Assets", files[0])
	}
	return rules, nil
}

// thisProgram returns the shell command that runs this program again, or "".
func thisProgram() string {
	executable, _ := os.Executable()
	build, _ := debug.ReadBuildInfo()
	return commandFor(executable, build)
}

// asTyped is thisProgram for one who is still in the shell that started it.
func asTyped() string {
	build, _ := debug.ReadBuildInfo()
	return commandFor(os.Args[0], build)
}

func commandFor(executable string, build *debug.BuildInfo) string {
	if build != nil && strings.Contains(executable, "go-build") { // "go run" does not keep its binary
		return "go run " + shell.Word(build.Path)
	}
	return shell.Word(executable)
}
