package scaffold

import (
	"bytes"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

// checkout makes a folder that passes for one.
func checkout(t *testing.T) Engine {
	t.Helper()
	dir := t.TempDir()
	put(t, dir, "go.mod", "module "+enginePath+"\r\n\r\ngo 1.26.0\r\n\r\nrequire example.com/a v1.0.0\r\n\r\n"+
		"require (\r\n\texample.com/b v0.2.0 // indirect\r\n)\r\n\r\nignore node_modules\r\n")
	put(t, dir, "go.sum", "sums\n")
	e, err := Checkout(dir)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func put(t *testing.T, dir, name, text string) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestAwkwardNamesGiveTidyGo(t *testing.T) {
	for _, name := range []string{"a", "main", "init", "func", "enemy", "fixed", "space_test", "x--9_", "test", strings.Repeat("z", 32)} {
		files, err := Enemy.render(name)
		if err != nil || Enemy.CheckName(name) != nil || len(files) != 3 {
			t.Fatalf("%s: %d files (errors: %v, %v)", name, len(files), err, Enemy.CheckName(name))
		}
		taken := map[string]bool{"TestMain": true, "init": true, "enemy": true, "fixed": true, "cli": true}
		for file, source := range files {
			if tidy, err := format.Source(source); err != nil || !bytes.Equal(tidy, source) {
				t.Fatalf("%s of %s is not formatted (error: %v):\n%s", file, name, err, source)
			}
			tree, _ := parser.ParseFile(token.NewFileSet(), file, source, parser.SkipObjectResolution)
			for node := range ast.Preorder(tree) {
				var declared string
				switch n := node.(type) {
				case *ast.FuncDecl:
					declared = n.Name.Name
				case *ast.TypeSpec:
					declared = n.Name.Name
				case *ast.ValueSpec:
					declared = n.Names[0].Name
				default:
					continue
				}
				if taken[declared] {
					t.Errorf("%s of %s declares %s, which is taken", file, name, declared)
				}
				taken[declared] = true
			}
		}
	}
}

func TestAGameMayHaveTheNameOfAnyOfItsParts(t *testing.T) {
	for name, want := range map[string]string{"scout": `"game-scout"`, "star_run-2": `"Star Run 2"`, strings.Repeat("z", 32): `"game-` + strings.Repeat("z", 27) + `"`} {
		for kind, game := range Games {
			files, err := game.render(name)
			if err != nil || game.CheckName(name) != nil || !bytes.Contains(files["main.go"], []byte(want)) {
				t.Errorf("%s, %s: the error is %v, and main.go is\n%s", kind, name, err, files["main.go"])
			}
			for file, source := range files {
				if tidy, _ := format.Source(source); filepath.Ext(file) == ".go" && !bytes.Equal(tidy, source) {
					t.Errorf("%s, %s: %s is not formatted", kind, name, file)
				}
			}
		}
	}
}

func TestOverwritesNothing(t *testing.T) {
	for _, name := range []string{"go.mod", "go.sum", "enemy.go", "main.go", "other.go"} {
		dir := t.TempDir()
		put(t, dir, name, "mine")
		err := Enemy.Write(t.Context(), "wasp", dir, checkout(t))
		text, _ := os.ReadFile(filepath.Join(dir, name))
		if all, _ := os.ReadDir(dir); err == nil || !strings.Contains(err.Error(), name) || len(all) != 1 || string(text) != "mine" {
			t.Errorf("beside %s: the error is %v, and the folder has %v", name, err, all)
		}
	}
}

func TestTheModuleHasTheCheckoutsRequirements(t *testing.T) {
	engine, outside := checkout(t), t.TempDir()
	put(t, outside, "README.md", "a folder without Go will do")
	for dir, path := range map[string]string{outside: filepath.ToSlash(engine.Dir), filepath.Join(engine.Dir, "wasp"): "../"} {
		if err := Enemy.Write(t.Context(), "wasp", dir, engine); err != nil {
			t.Fatal(err)
		}
		want := "module sortie-wasp\n\ngo 1.26.0\n\nrequire " + enginePath + " v0.0.0\n\nreplace " + enginePath + ` => "` + path + "\"\n\n" +
			"require (\n\texample.com/a v1.0.0 // indirect\n\texample.com/b v0.2.0 // indirect\n)\n"
		if mod, _ := os.ReadFile(filepath.Join(dir, "go.mod")); string(mod) != want {
			t.Errorf("go.mod is\n%s\nwant\n%s", mod, want)
		}
	}
}

func TestFindsTheCheckoutAroundItAndElseItsOwn(t *testing.T) {
	own, err := Checkout("../../../..")
	if err != nil {
		t.Fatal(err)
	}
	around := checkout(t)
	inner := filepath.Join(around.Dir, "mods")
	if err := os.Mkdir(inner, 0o700); err != nil {
		t.Fatal(err)
	}
	put(t, inner, "go.mod", "module "+enginePath+"/mods\n")
	t.Chdir(inner)
	if found, err := FindEngine(); found != around {
		t.Errorf("found %v (error: %v), want %v", found, err, around)
	}

	t.Chdir(t.TempDir())
	found, err := FindEngine()
	if _, source, _, _ := runtime.Caller(0); filepath.IsAbs(source) {
		if found != own {
			t.Errorf("found %v (error: %v), want %v", found, err, own)
		}
	} else if err == nil || !strings.Contains(err.Error(), "--engine") { // built with -trimpath
		t.Errorf("found %v (error: %v), want to be asked for --engine", found, err)
	}
}

func TestAVersionThatCannotBeFetchedLeavesNoFiles(t *testing.T) {
	t.Setenv("GOPROXY", "off")
	dir := t.TempDir()
	err := Game.Write(t.Context(), "wasp", dir, Engine{Version: "v0.0.1-none"})
	if left, _ := os.ReadDir(dir); err == nil || !strings.Contains(err.Error(), "--engine") || len(left) > 0 {
		t.Errorf("the error is %v, and the folder has %v", err, left)
	}
}

func TestAModuleForAFetchedVersionHasAGoLine(t *testing.T) {
	mod, _, err := Engine{Version: "v1.0.0"}.module("wasp", ".")
	if err != nil || !goLine.Match(mod) {
		t.Errorf("%v\n%s", err, mod)
	}
}
