package cli

import (
	"context"
	"fmt"
	"io"
	"os"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/server/internal/solo"
)

// Main, in the program that "sortie export" builds for a browser, plays the game for the page.
func Main(plugins ...ecs.Plugin) {
	os.Exit(Run(context.Background(), nil, os.Stdout, os.Stderr, plugins...))
}

// Run, in a browser, has no commands. It plays the game, and returns only if it cannot.
func Run(_ context.Context, _ []string, _, stderr io.Writer, plugins ...ecs.Plugin) int {
	rules, err := game.NewRules(plugins...)
	if err == nil {
		err = solo.RunInWorker(rules)
	}
	fmt.Fprintf(stderr, "sortie: %v\n", err)
	return 1
}
