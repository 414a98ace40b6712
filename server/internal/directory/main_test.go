package directory_test

import (
	"flag"
	"os"
	"os/exec"
	"strings"
	"testing"

	"go.uber.org/goleak"
)

func TestMain(m *testing.M) {
	// Some tests only wait for a lease in real time, so more can run than there are cores.
	_ = flag.Set("test.parallel", "5")
	_ = os.Setenv("QUIC_GO_DISABLE_RECEIVE_BUFFER_WARNING", "true")
	goleak.VerifyTestMain(m)
}

func TestTheNATSServerIsNotLinkedIntoSortie(t *testing.T) {
	t.Parallel()
	out, err := exec.Command("go", "list", "-deps", "github.com/sortie-engine/sortie/server/cmd/sortie").CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	if deps := string(out); !strings.Contains(deps, "nats-io/nats.go") || strings.Contains(deps, "nats-io/nats-server") {
		t.Errorf("sortie should import the NATS client, and not the server:\n%s", deps)
	}
}
