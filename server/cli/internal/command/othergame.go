package command

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
)

// gameMain matches a main package that gives plugins to Main.
var gameMain = regexp.MustCompile(`(?ms)^package main\b.*\bcli\.Main\(\s*[^\s)]`)

// checkFolder warns a program with no plugins that the game in the working
// folder is not the one that it plays.
func checkFolder(command *kong.Context) (warnings []string) {
	name, _, _ := strings.Cut(command.Command(), " ")
	if !slices.Contains([]string{"serve", "sim", "trace", "tuning", "systems", "replay"}, name) {
		return nil
	}
	files, _ := os.ReadDir(".")
	for _, f := range files {
		if !f.Type().IsRegular() || !strings.HasSuffix(f.Name(), ".go") {
			continue
		}
		if code, err := readFile(f.Name(), 1<<20); err == nil && gameMain.Match(code) {
			return []string{fmt.Sprintf(`this program has only the built-in game; for the one in this folder, use "go run . %s"`, name)}
		}
	}
	return nil
}
