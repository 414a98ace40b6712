package room

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

// An exported game is a room in a browser, which must download all that a room imports.
// This only lists packages, since compiling for another system is slow; the tests of export do that.
func TestARoomImportsNoServer(t *testing.T) {
	list := exec.CommandContext(t.Context(), "go", "list", "-deps", ".")
	list.Env, list.Stderr = append(os.Environ(), "GOOS=js", "GOARCH=wasm"), os.Stderr
	imports, err := list.Output()
	if err != nil {
		t.Fatal(err)
	}
	for _, banned := range []string{"net/http", "crypto/tls", "github.com/quic-go/", "github.com/prometheus/", "github.com/nats-io/"} {
		if strings.Contains(string(imports), "\n"+banned) {
			t.Errorf("a room imports %s", banned)
		}
	}
}
