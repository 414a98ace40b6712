package cli_test

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

// The players of an exported game download all that it imports. This only lists
// packages, since compiling for another system is slow; the browser tests weigh a site.
func TestAnExportImportsNothingLargeThatItDoesNotNeed(t *testing.T) {
	list := exec.CommandContext(t.Context(), "go", "list", "-deps", ".", "../../systems/script", "../../systems/terrain")
	list.Env, list.Stderr = append(os.Environ(), "GOOS=js", "GOARCH=wasm"), os.Stderr
	imports, err := list.Output()
	if err != nil {
		t.Fatal(err)
	}
	for _, banned := range []string{
		"net/http", "crypto/tls", "text/template", "regexp", "github.com/quic-go/", "github.com/prometheus/", "github.com/nats-io/", "go.etcd.io/", "github.com/alecthomas/",
		"image/png", "image/jpeg", "image/gif", "golang.org/x/image/", "github.com/mtibben/", "golang.org/x/text/secure/",
		"golang.org/x/text/encoding/japanese", "golang.org/x/text/encoding/korean", "golang.org/x/text/encoding/simplifiedchinese", "golang.org/x/text/encoding/traditionalchinese",
	} {
		if strings.Contains(string(imports), "\n"+banned) {
			t.Errorf("an exported game imports %s", banned)
		}
	}
}
