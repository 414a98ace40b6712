package main

import (
	"bytes"
	"encoding/xml"
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/sortie-engine/sortie/examples/all"
	"github.com/sortie-engine/sortie/examples/splitter"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/cli"
	"github.com/sortie-engine/sortie/server/game"
)

var update = flag.Bool("update", false, "draw the pictures in docs/images again")

// text returns a file with the line ends that it has in the repository.
func text(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(content), "\r\n", "\n")
}

// picture checks that a command draws its subject, and that a guide shows that image.
func picture(t *testing.T, image string, args ...string) {
	t.Helper()
	var svg, log bytes.Buffer
	if cli.Run(t.Context(), append(args, "--format", "svg"), &svg, &log, all.Plugins()...) != 0 {
		t.Fatal(log.String())
	}
	image = "images/" + image + ".svg"
	if *update {
		if err := os.WriteFile("../docs/"+image, svg.Bytes(), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	var drawn struct {
		Title string     `xml:"title"`
		Uses  []struct{} `xml:"use"`
	}
	if err := xml.Unmarshal(svg.Bytes(), &drawn); err != nil || !strings.Contains(drawn.Title, filepath.Base(args[1])) || len(drawn.Uses) < 2 {
		t.Errorf("%v draws %d things under the title %q (%v), want at least it and the ship", args, len(drawn.Uses), drawn.Title, err)
	}
	if !strings.Contains(text(t, "../docs/kinds.md")+text(t, "../docs/bullets.md"), "("+image+")") {
		t.Errorf("no guide shows %s", image)
	}
}

func TestTheGuidesShowEveryKind(t *testing.T) {
	rules, err := game.NewRules(all.Plugins()...)
	if err != nil {
		t.Fatal(err)
	}
	scenes := map[string][]string{"splitter": {"--kill", "8"}, "boss": {"--ticks", "900", "--y", "150"}, "sentinel": {"--ticks", "260"}}
	helpers := []string{splitter.Shard.Name, "mite"} // they come with their parents
	for _, k := range rules.Catalogue().Kinds {
		if (k.Role == wire.RoleEnemy || k.Role == wire.RoleOther) && !slices.Contains(helpers, k.Name) {
			picture(t, "trace-"+k.Name, append([]string{"trace", k.Name}, scenes[k.Name]...)...)
		}
	}
	picture(t, "pattern-bloom", "trace", "campaign/starfall/bloom.xml")
}

// The samples of the README, tutorial.md and enemies.md are built by the tests that follow them, in server/cli.
func TestTheSamplesOfTheGuidesAreCompiled(t *testing.T) {
	var compiled strings.Builder
	for _, pattern := range []string{
		"../systems/example_test.go", "../systems/*/example_test.go", "../server/game/example*_test.go",
		"campaign/starfall/*.go", "pickup/pickup.go", "recipes/*.go",
	} {
		files, _ := filepath.Glob(pattern)
		for _, file := range files {
			compiled.WriteString(text(t, file))
		}
	}
	docComment := regexp.MustCompile(`(?m)^//( .*)?$`)
	squeezed := func(code string) string {
		return strings.Join(strings.Fields(docComment.ReplaceAllString(code, "")), " ")
	}
	all := squeezed(compiled.String())
	for _, guide := range strings.Fields("games shooters recipes choices results ships art bullets tuning engine saves") {
		blocks := regexp.MustCompile("(?s)```go\n(.*?)```").FindAllStringSubmatch(text(t, "../docs/"+guide+".md"), -1)
		if len(blocks) == 0 {
			t.Errorf("%s.md has no sample", guide)
		}
		for _, block := range blocks {
			for declaration := range strings.SplitSeq(block[1], "\n\nvar ") {
				if !strings.Contains(all, squeezed(declaration)) {
					t.Errorf("%s.md has a sample that is in no example:\n%s", guide, declaration)
				}
			}
		}
	}
}
