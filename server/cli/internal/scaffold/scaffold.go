// Package scaffold writes a new module: an enemy or a whole game, with tests and a main.
package scaffold

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/systems/enemy"
)

// A Template is a sort of module.
type Template string

// The templates. Game scrolls sideways.
const (
	Enemy     Template = "enemy"
	Game      Template = "game"
	Vertical  Template = "vertical"
	TwinStick Template = "twin-stick"
)

// Games has the template for each kind of game.
var Games = map[string]Template{"side": Game, "vertical": Vertical, "twin-stick": TwinStick}

// CheckName returns an error unless the new enemy or game may have the name.
func (t Template) CheckName(name string) error {
	if ecs.CheckName(name) != nil {
		hint := ""
		if plain := strings.ToLower(strings.Join(strings.Fields(name), "-")); ecs.CheckName(plain) == nil {
			hint = fmt.Sprintf(", such as %q", plain)
		}
		return fmt.Errorf("the name %q must be 1 to 32 of a-z, 0-9, '-' and '_', starting with a letter%s", name, hint)
	}
	if t != Enemy {
		return nil
	}
	if _, err := game.NewRules(&enemy.Kind[struct{}]{Name: name, Health: 1, Looks: []enemy.Look{{Shape: "box"}}}); err != nil {
		return fmt.Errorf("the name %q belongs to a part of the built-in game: choose another", name)
	}
	return nil
}

// Write writes the module into dir, which it makes if need be. It overwrites
// nothing, and if it fails it leaves none of its files behind.
func (t Template) Write(ctx context.Context, name, dir string, engine Engine) error {
	files, err := t.render(name)
	if err != nil {
		return err
	}
	if files["go.mod"], files["go.sum"], err = engine.module("sortie-"+name, dir); err != nil {
		return err
	}
	if err := checkVacant(dir); err != nil {
		return err
	}
	written, err := write(dir, files)
	if err == nil {
		err = engine.resolve(ctx, dir)
	}
	if err != nil {
		for _, path := range slices.Backward(written) {
			_ = os.Remove(path) // the first error is the one to report
		}
	}
	return err
}

// checkVacant refuses a folder that has Go in it: the new files would clash with it.
func checkVacant(dir string) error {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	for _, entry := range entries {
		if name := entry.Name(); name == "go.mod" || name == "go.sum" || filepath.Ext(name) == ".go" {
			return fmt.Errorf("%s exists, and nothing is overwritten: choose another folder with --dir", filepath.Join(dir, name))
		}
	}
	return nil
}

func write(dir string, files map[string][]byte) (written []string, err error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if folder := filepath.Join(dir, filepath.Dir(name)); os.Mkdir(folder, 0o777) == nil {
			written = append(written, folder)
		}
		f, err := os.OpenFile(filepath.Join(dir, name), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if err != nil {
			return written, err
		}
		written = append(written, f.Name())
		_, err = f.Write(files[name])
		if err := errors.Join(err, f.Close()); err != nil {
			return written, err
		}
	}
	return written, nil
}
