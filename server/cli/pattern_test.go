package cli_test

import (
	"context"
	"encoding/json"
	"encoding/xml"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sortie-engine/sortie/net/client"
	"github.com/sortie-engine/sortie/server/cli"
)

// twoShots fires one bullet at the target, and one by $rand and $rank.
const twoShots = `<bulletml><action label="top">
<fire><bullet/></fire>
<fire><direction type="absolute">360 * $rand</direction><speed>4 * $rank</speed><bullet/></fire>
</action></bulletml>`

func patternFile(t *testing.T, name, text string) string {
	t.Helper()
	t.Chdir(t.TempDir())
	if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return name
}

func TestPatternPrintsEveryBulletInThePatternsOwnFrame(t *testing.T) {
	file := patternFile(t, "two.xml", twoShots)
	got := printed(t, "trace", file, "--format", "csv", "--rank", "0.5", "--rand", "0.25", "--ticks", "25", "--every", "11")
	// After 10 and 21 steps: 1 px a step towards (37, 300), and 2 px a step to the right.
	if want := "tick,x,y\n11,1.224,9.924\n11,20.000,0.000\n22,2.570,20.841\n22,42.000,0.000\n"; got != want {
		t.Errorf("it prints\n%swant\n%s", got, want)
	}
}

func TestPatternDrawsAFileOfAnyName(t *testing.T) {
	var picture struct {
		Name string     `xml:"text>tspan"`
		Uses []struct{} `xml:"use"`
	}
	err := xml.Unmarshal([]byte(printed(t, "pattern", patternFile(t, "[a] & b.xml", twoShots))), &picture)
	if err != nil || picture.Name != "[a] & b.xml" || len(picture.Uses) != 6 {
		t.Errorf("%q has %d things (%v), want the emitter, the ship, and two bullets as fired and in flight", picture.Name, len(picture.Uses), err)
	}
}

func TestAMistakeInAPatternNamesOnlyItsFile(t *testing.T) {
	file := patternFile(t, "bad.xml", strings.Replace(twoShots, "4 *", "4 **", 1))
	for _, args := range [][]string{{"trace", file}, {"serve", "--data", ".", "--pattern", file}} {
		var out, log strings.Builder
		if status := cli.Run(t.Context(), args, &out, &log); status != 1 || out.Len() > 0 || !strings.HasPrefix(log.String(), "sortie: bad.xml:3: <speed>") {
			t.Errorf("%v ends with %d, prints %q, and says %q", args, status, &out, &log)
		}
	}
}

// playPattern plays a second and a half against a file's dummy, and counts what is then on the field.
func playPattern(t *testing.T, file string, flags ...string) map[string]int {
	args := append([]string{"serve", "--listen=127.0.0.1:0", "--admin=", "--json", "--data=.", "--pattern", file}, flags...)
	ctx, stop := context.WithCancel(t.Context())
	welcome, stdout := io.Pipe()
	status := make(chan int)
	go func() {
		code := cli.Run(ctx, args, stdout, io.Discard)
		_ = stdout.Close()
		status <- code
	}()
	defer func() { stop(); <-status }()
	var served struct{ Address, Pin string }
	if err := json.NewDecoder(welcome).Decode(&served); err != nil {
		t.Fatal(err)
	}
	c, err := client.Dial(ctx, served.Address, client.Options{Pin: served.Pin, Lockstep: true})
	if err != nil {
		t.Fatal(err)
	}
	defer c.Close()
	seen := map[string]int{}
	for range 30 {
		v, err := c.Step(ctx)
		if err != nil {
			t.Fatal(err)
		}
		clear(seen)
		for _, e := range v.Entities {
			seen[v.Kind(e).Name]++
		}
	}
	return seen
}

func TestServePlaysAPatternFromADummy(t *testing.T) {
	seen := playPattern(t, patternFile(t, "two.xml", twoShots))
	if seen["pattern-dummy"] != 1 || seen["pattern-bullet"] != 2 {
		t.Errorf("after a second and a half there are %v", seen)
	}
}

func TestAReplayOfAPatternAsksForItsFileAndVerifiesWithIt(t *testing.T) {
	playPattern(t, patternFile(t, "two.xml", twoShots), "--record")
	recorded, _ := filepath.Glob("replays/*.replay")
	if len(recorded) != 1 {
		t.Fatalf("the replays are %q", recorded)
	}
	for _, command := range []string{"verify", "watch"} {
		var log strings.Builder
		if status := cli.Run(t.Context(), []string{"replay", command, recorded[0]}, io.Discard, &log); status != 2 || !strings.Contains(log.String(), "--pattern FILE") {
			t.Errorf("%s ends with %d, and says %q", command, status, &log)
		}
	}
	if got := printed(t, "replay", "verify", recorded[0], "--pattern", "two.xml"); !strings.HasPrefix(got, "Verified") {
		t.Errorf("with the file it prints %q", got)
	}
}
