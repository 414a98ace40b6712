package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sortie-engine/sortie/server/cli"
)

// sortie runs a command of the plain sortie program, in a folder.
func sortie(t *testing.T, dir string, args ...string) {
	t.Helper()
	here, _ := os.Getwd()
	t.Chdir(dir)
	defer t.Chdir(here)
	if status := cli.Run(t.Context(), args, t.Output(), t.Output()); status != 0 {
		t.Fatalf("%q ended with status %d", args, status)
	}
}

// newGame returns the folder of a game as "sortie new game" writes it.
func newGame(t *testing.T) string {
	t.Helper()
	engine, _ := filepath.Abs("../..")
	dir := t.TempDir()
	sortie(t, dir, "new", "game", "star-run", "--engine", engine)
	return filepath.Join(dir, "star-run")
}

// export exports the game in a folder, and returns the site's folder.
func export(t *testing.T, game string, flags ...string) string {
	t.Helper()
	site := filepath.Join(t.TempDir(), "site")
	sortie(t, game, append([]string{"export", "--out", site}, flags...)...)
	return site
}

func writeFile(t *testing.T, name string, content []byte) {
	t.Helper()
	if err := os.WriteFile(name, content, 0o600); err != nil {
		t.Fatal(err)
	}
}

// verifyNatively has a game's own program verify a replay.
func verifyNatively(t *testing.T, game string, replay []byte, result any) {
	t.Helper()
	file := filepath.Join(t.TempDir(), "match.replay")
	writeFile(t, file, replay)
	verify := exec.CommandContext(t.Context(), "go", "run", ".", "replay", "verify", "--json", file)
	verify.Dir, verify.Stderr = game, t.Output()
	out, err := verify.Output()
	if err == nil {
		err = json.Unmarshal(out, result)
	}
	if err != nil {
		t.Fatalf("the replay does not verify: %v\n%s", err, out)
	}
}

// A portal is a site like itch.io. Its page holds a game in a sandboxed frame,
// from a sub-folder on another origin, which is a plain file server.
type portal struct {
	page, files *httptest.Server
	site        string
}

func newPortal(t *testing.T) *portal {
	p := new(portal)
	p.files = httptest.NewServer(http.StripPrefix("/html/4242/", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		http.FileServer(http.Dir(p.site)).ServeHTTP(w, r)
	})))
	p.page = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, `<!doctype html><body style="margin: 0"><iframe src="%s/html/4242/" sandbox="allow-scripts allow-same-origin allow-downloads"
			style="display: block; width: 100vw; height: 100vh; border: 0"></iframe>`, p.files.URL)
	}))
	t.Cleanup(p.files.Close)
	t.Cleanup(p.page.Close)
	return p
}

// inFrame makes a tab's expressions those of the frame in its page.
func inFrame(p *tab) *tab {
	p.before(`if (self !== top) addEventListener("message", async ({ data: { script }, ports: [port] }) => {
		if (script) port.postMessage(await eval(script).then((value) => ({ value }), (error) => ({ error: String(error) })));
	})`)
	p.driver = folderDriver{frameDriver{p.driver}}
	return p
}

// A folderDriver is for a page whose scripts are in a folder, as those of an export are.
type folderDriver struct{ driver }

func (f folderDriver) evaluate(script string) string {
	return f.driver.evaluate(strings.ReplaceAll(script, `import("/main.js")`, `import(new URL("main.js", document.baseURI))`))
}

type frameDriver struct{ driver }

func (f frameDriver) evaluate(script string) string {
	quoted, _ := json.Marshal(script)
	return f.driver.evaluate(`new Promise((resolve, reject) => {
		const { port1, port2 } = new MessageChannel();
		port1.onmessage = ({ data }) => (data.error ? reject(new Error(data.error)) : resolve(data.value));
		frames[0].postMessage({ script: ` + string(quoted) + ` }, "*", [port2]);
	})`)
}

// savedReplay clicks a button, and returns the file that the page then offers.
func (p *tab) savedReplay(button string) []byte {
	p.t.Helper()
	p.holds(`addEventListener("click", (event) => event.target.download && (event.preventDefault(), window.offered = event.target.href), true)`)
	p.click(button)
	p.wait("window.offered")
	return eval[[]byte](p, `btoa(Array.from(new Uint8Array(await (await fetch(offered)).arrayBuffer()), (byte) => String.fromCharCode(byte)).join(""))`)
}
