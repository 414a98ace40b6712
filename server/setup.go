package server

import (
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path"
	"regexp"
	"runtime/debug"
	"sync"

	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/server/internal/directory"
)

// tuningProse is what two builds can word differently for the same numbers.
var tuningProse = regexp.MustCompile(`#.*|\s`)

// setupOf sums up what the nodes of a cluster should have alike.
func setupOf(rules *game.Rules, c *Config) *directory.Setup {
	plugins := fmt.Appendln(nil, game.RulesVersion)
	for _, p := range rules.Plugins() {
		plugins = fmt.Appendln(plugins, p.Name, p.Version)
	}
	return &directory.Setup{
		Plugins: directory.Digest(plugins),
		Build:   directory.Digest([]byte(thisBuild())),
		Tuning:  directory.Digest(tuningProse.ReplaceAll(rules.Tuning(), nil)),
		JoinKey: directory.Digest(fmt.Appendf(nil, "join key %x %q %t", c.JoinKey, c.TokenAudience, !c.ManySeatsPerSub)),
	}
}

var notInWord = regexp.MustCompile(`[^\w-]`)

// gameOf returns a word for the game that rules are of: its Design's name or, if
// it has none, one made from the import path of the program's main package.
func gameOf(rules *game.Rules) string {
	name := rules.Name()
	if info, ok := debug.ReadBuildInfo(); name == "" && ok {
		name = fmt.Sprintf("%.40s-%s", path.Base(info.Path), directory.Digest([]byte(info.Path)))
	}
	return notInWord.ReplaceAllString(name, "_")
}

// thisBuild tells this program from another build, or is empty if it cannot. It
// is first called at start-up, since a deploy replaces the file.
var thisBuild = sync.OnceValue(func() string {
	name, _ := os.Executable()
	f, err := os.Open(name)
	if err != nil {
		return ""
	}
	defer f.Close()
	sum := crc32.NewIEEE()
	size, err := io.Copy(sum, f)
	if err != nil {
		return ""
	}
	return fmt.Sprintf("%d-%08x", size, sum.Sum32())
})
