package api_test

import (
	"encoding/json"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/sortie-engine/sortie/server/cli"
	"github.com/sortie-engine/sortie/server/game"
)

const root = "../../"

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(root + path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

// pages returns the text of the README and of every guide, by its path.
func pages(t *testing.T) map[string]string {
	guides, _ := fs.Glob(os.DirFS(root), "docs/*.md")
	texts := map[string]string{}
	for _, page := range append(guides, "README.md", "CONTRIBUTING.md", "CHANGELOG.md") {
		texts[page] = read(t, page)
	}
	return texts
}

func matches(pattern, text string) [][]string {
	return regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1)
}

func TestEveryLinkLeadsSomewhere(t *testing.T) {
	all := pages(t)
	notInAnchor := regexp.MustCompile(`[^\pL\d _-]`)
	for page, text := range all {
		prose := regexp.MustCompile("(?s)```.*?```|`[^`]*`").ReplaceAllString(text, "")
		for _, link := range matches(`\]\(([^):#]*)(?:#([^)]*))?\)`, prose) {
			target, anchor := page, link[2]
			if link[1] != "" {
				target = path.Join(path.Dir(page), link[1])
			}
			_, err := os.Stat(root + target)
			found := anchor == "" || slices.ContainsFunc(matches(`(?m)^#+ (.*)`, all[target]), func(heading []string) bool {
				return strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(heading[1]), ""), " ", "-") == anchor
			})
			if err != nil || !found {
				t.Errorf("%s has a link to nowhere: %s", page, link[0][1:])
			}
		}
	}
}

func TestTheGuidesCommandsHaveTheirFlags(t *testing.T) {
	known := commandsAndFlags(t)
	guides := pages(t)
	delete(guides, "CHANGELOG.md") // it names flags that are gone
	for page, text := range guides {
		for _, command := range matches("sortie ((?:replay |new )?[a-z]+)( [^`&|#$\n]*)", strings.ReplaceAll(text, "\\\n", "")) {
			name := strings.Replace(command[1], "dev", "serve", 1) // which passes its flags on
			for _, flag := range matches(` (--[a-z-]+)`, command[2]) {
				alias := flag[1] == "--help" || flag[1] == "--stage"
				if !alias && !slices.Contains(known, "sortie "+name+" "+flag[1]) {
					t.Errorf("%s gives %s the flag %s, which it does not have", page, command[1], flag[1])
				}
			}
		}
	}
}

func TestTheSamplesForAgentsAndReplaysAreCompiled(t *testing.T) {
	squeezed := func(code string) string { return strings.Join(strings.Fields(code), " ") }
	compiled := squeezed(read(t, "examples/agent/main.go") + read(t, "net/client/example_test.go") + read(t, "server/replay/example_test.go"))
	for _, page := range []string{"docs/agents.md", "docs/replays.md"} {
		samples := matches("(?s)```go\n(.*?)```", read(t, page))
		if len(samples) == 0 {
			t.Errorf("%s has no sample", page)
		}
		for _, sample := range samples {
			if !strings.Contains(compiled, squeezed(sample[1])) {
				t.Errorf("%s has a sample that is in no example:\n%s", page, sample[1])
			}
		}
	}
}

func TestTheTableOfFormatsHasTheirVersions(t *testing.T) {
	var out strings.Builder
	var printed struct {
		Protocol      int `json:"protocol_max"`
		Replay, Rules int
	}
	cli.Run(t.Context(), []string{"version", "--json"}, &out, &out)
	if err := json.Unmarshal([]byte(out.String()), &printed); err != nil {
		t.Fatal(err)
	}
	table := read(t, "docs/deploys.md")
	for format, version := range map[string]int{
		"Protocol": printed.Protocol, "Replay": printed.Replay, "Rules": printed.Rules, "Saved world": game.SaveVersion,
	} {
		listed := matches(`\| \[`+format+`\]\(\S+\) \| (\d+) \|`, table)
		if len(listed) != 1 || listed[0][1] != strconv.Itoa(version) {
			t.Errorf("%s: the program has version %d, and docs/deploys.md %q", format, version, listed)
		}
	}
}
