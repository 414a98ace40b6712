package command

import (
	"cmp"
	"fmt"

	"github.com/sortie-engine/sortie/server/cli/internal/scaffold"
	"github.com/sortie-engine/sortie/server/internal/shell"
)

type newCommand struct {
	Enemy newEnemyCommand `cmd:"" help:"Write a module with a new enemy, its test and a main."`
	Game  newGameCommand  `cmd:"" help:"Write a module with a small game of your own, its tests and a main."`
}

func (*newCommand) Help() string {
	return "Example:\n\n  sortie new enemy wasp\n  sortie new game star-run"
}

// newModule is what each sort of module asks for.
type newModule struct {
	Name   string `arg:"" help:"Its name: up to 32 of a-z, 0-9, '-' and '_', starting with a letter."`
	Dir    string `placeholder:"DIR" help:"The module's folder, which must have no Go files yet. NAME by default."`
	Engine string `placeholder:"PATH" help:"The checkout of Sortie to build against. By default, the one that you are in, or else what this program was built from."`
}

type newEnemyCommand struct {
	Module newModule `embed:""`
}

func (*newEnemyCommand) Help() string {
	return `The module builds and passes its tests at once, and its program has every command of this one. Nothing is overwritten.

Example:

  sortie new enemy wasp && cd wasp && sortie dev --spawn wasp`
}

func (c *newEnemyCommand) Run(e *env) error {
	return c.Module.write(e, scaffold.Enemy, fmt.Sprintf("The %s is in enemy.go.", c.Module.Name), fmt.Sprintf(`  sortie dev --spawn %[1]s --invulnerable
  go run . trace %[1]s --format svg > %[1]s.svg
  go run . sim --matches 1000
`, c.Module.Name))
}

type newGameCommand struct {
	Module newModule `embed:""`
	Kind   string    `enum:"side,vertical,twin-stick" default:"side" help:"The kind of shooter: side, vertical or twin-stick. By default, side."`
}

func (*newGameCommand) Help() string {
	return `The game can be won: it has a stage, two enemies, a boss, a weapon and a picture, and none of the built-in enemies. Its program has every command of this one. Nothing is overwritten.

A side game scrolls to the right. A vertical one flies up a tall field, with a key to focus and two difficulties. A twin-stick one has aim, a dash and upgrades, in a walled arena that is larger than the screen.

Example:

  sortie new game star-run && cd star-run && sortie dev
  sortie new game swarm --kind twin-stick`
}

func (c *newGameCommand) Run(e *env) error {
	return c.Module.write(e, scaffold.Games[c.Kind], "The game is in main.go, stage.go, enemies.go and ships.go.", `  sortie dev
  go run . sim --matches 100
`)
}

// write writes the module, and says where things are and which commands to try.
func (c *newModule) write(e *env, t scaffold.Template, where, commands string) error {
	if err := t.CheckName(c.Name); err != nil {
		return usageError{err}
	}
	engine, err := c.engine()
	if err != nil {
		return err
	}
	dir := cmp.Or(c.Dir, c.Name)
	if err := t.Write(e.ctx, c.Name, dir, engine); err != nil {
		return err
	}
	_, err = fmt.Fprintf(e.stdout, "Wrote a module that builds against %s. %s Next:\n\n  cd %s\n  go test\n%s",
		cmp.Or(engine.Dir, "Sortie "+engine.Version), where, shell.Word(dir), commands)
	return err
}

func (c *newModule) engine() (scaffold.Engine, error) {
	if c.Engine == "" {
		return scaffold.FindEngine()
	}
	engine, err := scaffold.Checkout(c.Engine)
	if err != nil {
		return engine, usagef("--engine: %w", err)
	}
	return engine, nil
}
