// Package scaffold writes a new module with an enemy, its test and a main.
package scaffold

import (
	"bytes"
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"text/template"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/systems/enemy"
)

// The files' names are fixed, since Go reads meaning into names such as
// space_test.go and robot_arm.go.
//
//go:embed templates
var templates embed.FS

// CheckName returns an error unless a new kind may have the name.
func CheckName(name string) error {
	if ecs.CheckName(name) != nil {
		hint := ""
		if plain := strings.ToLower(strings.Join(strings.Fields(name), "-")); ecs.CheckName(plain) == nil {
			hint = fmt.Sprintf(", such as %q", plain)
		}
		return fmt.Errorf("the name %q must be 1 to 32 of a-z, 0-9, '-' and '_', starting with a letter%s", name, hint)
	}
	if _, err := game.NewRules(&enemy.Kind[struct{}]{Name: name, Health: 1, Looks: []enemy.Look{{Shape: "box"}}}); err != nil {
		return fmt.Errorf("the name %q belongs to a part of the built-in game: choose another", name)
	}
	return nil
}

// Enemy writes the module into dir, which it makes if need be. It overwrites
// nothing, and if it fails it leaves none of its files behind.
func Enemy(ctx context.Context, name, dir string, engine Engine) error {
	files, err := render(name)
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
		for _, path := range written {
			_ = os.Remove(path) // the first error is the one to report
		}
	}
	return err
}

func render(name string) (map[string][]byte, error) {
	var camel string
	for word := range strings.FieldsFuncSeq(name, func(c rune) bool { return c == '-' || c == '_' }) {
		camel += strings.ToUpper(word[:1]) + word[1:]
	}
	names := struct{ Name, Var, State string }{name, camel, name[:1] + camel[1:] + "State"}
	all, err := template.ParseFS(templates, "templates/*")
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{}
	for _, t := range all.Templates() {
		var b bytes.Buffer
		if err := t.Execute(&b, names); err != nil {
			return nil, err
		}
		files[strings.TrimSuffix(t.Name(), ".tmpl")] = b.Bytes()
	}
	return files, nil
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
