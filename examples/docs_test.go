package main

import (
	"bytes"
	"flag"
	"os"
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

// picture checks that a command still draws an image, and that a guide shows it.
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
	if text(t, "../docs/"+image) != svg.String() {
		t.Errorf(`docs/%s is out of date: run "go test . -update" in examples`, image)
	}
	if !strings.Contains(text(t, "../docs/kinds.md")+text(t, "../docs/bullets.md"), "("+image+")") {
		t.Errorf("no guide shows %s", image)
	}
}

func TestTheGuidesShowEveryKindAsItFliesToday(t *testing.T) {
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
	picture(t, "pattern-bloom", "pattern", "campaign/starfall/bloom.xml")
}

func TestTheReadmeShowsTheWholeDiver(t *testing.T) {
	if !strings.Contains(text(t, "../README.md"), "```go\n"+text(t, "diver/diver.go")+"```") {
		t.Error("README.md has no block of Go that equals diver/diver.go")
	}
}

func TestTheEngineGuideShowsAnExampleThatRuns(t *testing.T) {
	_, block, _ := strings.Cut(text(t, "../docs/engine.md"), "```go\n")
	block, _, _ = strings.Cut(block, "```")
	if block == "" || !strings.Contains(strings.ReplaceAll(text(t, "../systems/example_test.go"), "\n\t", "\n"), block) {
		t.Error("the first block of Go in docs/engine.md is not in systems/example_test.go")
	}
}
