package cli

import (
	"os"
	"runtime/debug"
	"strings"

	"github.com/sortie-engine/sortie/server/internal/record/archive"
)

// thisProgram returns the shell command that runs this program again, or "".
func thisProgram() string {
	executable, _ := os.Executable()
	build, _ := debug.ReadBuildInfo()
	return commandFor(executable, build)
}

func commandFor(executable string, build *debug.BuildInfo) string {
	if build != nil && strings.Contains(executable, "go-build") { // "go run" does not keep its binary
		return "go run " + archive.ShellWord(build.Path)
	}
	return archive.ShellWord(executable)
}
