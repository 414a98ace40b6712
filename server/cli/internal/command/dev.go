package command

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/sortie-engine/sortie/internal/rules"
	"github.com/sortie-engine/sortie/internal/twin"
	"github.com/sortie-engine/sortie/server"
	"github.com/sortie-engine/sortie/server/cli/internal/dev"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/systems/weapon"
)

type devCommand struct {
	Serve []string `arg:"" optional:"" passthrough:"all" help:"Flags for serve, such as --stage 2 or --tuning FILE."`
}

func (*devCommand) Help() string {
	return `Run it in the folder of a game's main package; it needs Go. At each save of a Go file, an asset, a pattern or the tuning file it builds again, and the open page plays on in the same fight. Mistakes and panics show on the page, and the page has keys to step, slow down and go back.

Example:

  sortie dev --stage 2 --invulnerable`
}

func (c *devCommand) Run(e *env) error {
	return dev.Run(e.ctx, dev.Options{Dir: ".", Serve: c.Serve, Stdout: e.stdout, Stderr: e.stderr})
}

// serveForDev is serve as the command dev runs it: to see that a build starts,
// to see that it is deterministic, or to run it.
func (c *serveCommand) serveForDev(e *env, config server.Config) error {
	switch c.Dev {
	case "check":
		_, err := game.New(config.Rules, config.Game)
		return err
	case "twin":
		if lapse := twin.Check(config.Rules, config.Game, rules.Among[*weapon.Kind](e.plugins)); lapse != nil {
			return os.WriteFile(filepath.Join(c.Data, dev.LapseFile), []byte(lapse.Error()), 0o600)
		}
		return nil
	}
	config.NoShedding = true // the compiler takes the processor
	config.Develop = &server.Develop{Panicked: func(report string) { fmt.Fprintln(e.stderr, report) }}
	s, err := server.Start(config)
	if err != nil {
		return err
	}
	defer s.Close()
	c.printWelcome(e, s)
	asked, ask := context.WithCancel(e.ctx)
	go func() {
		defer ask()
		dev.Listen(os.Stdin, s.ShowProblem)
	}()
	<-asked.Done()
	deadline, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	_ = s.HandOver(deadline) // a room that cannot move is logged
	return nil
}
