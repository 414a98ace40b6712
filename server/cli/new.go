package cli

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/sortie-engine/sortie/server/cli/internal/scaffold"
)

type newCommand struct {
	Enemy newEnemyCommand `cmd:"" help:"Write a module with a new enemy, its test and a main."`
}

func (*newCommand) Help() string { return "Example:\n\n  sortie new enemy wasp" }

type newEnemyCommand struct {
	Name   string `arg:"" help:"The kind's name: up to 32 of a-z, 0-9, '-' and '_', starting with a letter."`
	Dir    string `placeholder:"DIR" help:"The module's folder, which must have no Go files yet. NAME by default."`
	Engine string `placeholder:"PATH" help:"The checkout of Sortie to build against. By default, the one that you are in, or else what this program was built from."`
}

func (*newEnemyCommand) Help() string {
	return `The module builds and passes its tests at once, and its program has every command of this one. Nothing is overwritten.

Example:

  sortie new enemy wasp && cd wasp && go run . serve --spawn wasp`
}

func (c *newEnemyCommand) Run(e *env) error {
	if err := scaffold.CheckName(c.Name); err != nil {
		return usageError{err}
	}
	engine, err := c.engine()
	if err != nil {
		return err
	}
	dir := cmp.Or(c.Dir, c.Name)
	if err := scaffold.Enemy(e.ctx, c.Name, dir, engine); err != nil {
		return err
	}
	_, err = fmt.Fprintf(e.stdout, `Wrote a module that builds against %s. The %[2]s is in enemy.go. Next:

  cd %[3]s
  go test
  go run . serve --spawn %[2]s --invulnerable
  go run . trace %[2]s --format svg > %[2]s.svg
  go run . sim --matches 1000
`, cmp.Or(engine.Dir, "Sortie "+engine.Version), c.Name, shellWord(dir))
	return err
}

func (c *newEnemyCommand) engine() (scaffold.Engine, error) {
	if c.Engine == "" {
		return scaffold.FindEngine()
	}
	engine, err := scaffold.Checkout(c.Engine)
	if err != nil {
		return engine, usagef("--engine: %w", err)
	}
	return engine, nil
}

// shellWord quotes a path, if a shell would otherwise misread it.
func shellWord(path string) string {
	if !strings.ContainsAny(path, " \t\n'\"`$&|;<>()*?[]{}#!~") {
		return path
	}
	return "'" + strings.ReplaceAll(path, "'", `'\''`) + "'"
}
