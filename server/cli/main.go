//go:build !js

package cli

import (
	"context"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/server/cli/internal/command"
)

// Main runs the command that the program's arguments name, with the given
// plugins, and exits. The first SIGINT or SIGTERM asks the command to finish,
// and a second ends it now.
func Main(plugins ...ecs.Plugin) {
	// The server reports small UDP buffers in its own log, and clients need no large ones.
	_ = os.Setenv("QUIC_GO_DISABLE_RECEIVE_BUFFER_WARNING", "true")
	// Segmentation offload takes a 20 KiB buffer for each packet, and nearly all of ours go alone.
	// Congestion marks cost each packet a control message, and a player's flow is too thin to gain by them.
	for _, name := range []string{"QUIC_GO_DISABLE_GSO", "QUIC_GO_DISABLE_ECN"} {
		if _, set := os.LookupEnv(name); !set {
			_ = os.Setenv(name, "true")
		}
	}
	ctx, finish := context.WithCancel(context.Background())
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	go func() {
		<-signals
		finish()
		<-signals
		os.Exit(1)
	}()
	os.Exit(Run(ctx, os.Args[1:], os.Stdout, os.Stderr, plugins...))
}

// Run is Main for tests and larger programs. It returns the exit status. When
// ctx ends, the command finishes as it would on a signal.
func Run(ctx context.Context, args []string, stdout, stderr io.Writer, plugins ...ecs.Plugin) int {
	return command.Run(ctx, args, stdout, stderr, plugins...)
}
