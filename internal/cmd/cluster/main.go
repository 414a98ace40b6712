// Command cluster runs NATS and three nodes on loopback, for trying a cluster
// out. It is what "make cluster" starts.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log/slog"
	"net"
	"os"
	"os/signal"
	"syscall"
	"time"

	nats "github.com/nats-io/nats-server/v2/server"

	"github.com/sortie-engine/sortie/server"
)

const nodes = 3

func main() {
	port := flag.Int("port", 4250, "NATS listens here, the nodes on the next three ports, and their admin routes on the three after; 0 takes free ones")
	flag.Parse()
	_ = os.Setenv("QUIC_GO_DISABLE_RECEIVE_BUFFER_WARNING", "true")
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, *port, os.Stdout, os.Stderr)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "cluster:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, port int, stdout, stderr io.Writer) error {
	address := func(offset int) string {
		if port == 0 {
			return "127.0.0.1:0"
		}
		return fmt.Sprint("127.0.0.1:", port+offset)
	}
	store, err := os.MkdirTemp("", "sortie-cluster-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(store)
	broker, err := startNATS(port, store)
	if err != nil {
		return err
	}
	defer broker.Shutdown()

	log := slog.New(slog.NewTextHandler(stderr, &slog.HandlerOptions{Level: slog.LevelWarn}))
	text := fmt.Sprintf("A cluster is running.\n\n  NATS:    %s\n", broker.ClientURL())
	var first string
	for n := 1; n <= nodes; n++ {
		node, err := server.Start(server.Config{
			Listen: address(n), Admin: address(nodes + n), NATS: server.NATS{URL: broker.ClientURL()}, Logger: log,
		})
		if err != nil {
			return fmt.Errorf("node %d: %w", n, err)
		}
		defer node.Close()
		if n == 1 {
			first = node.Addr()
		}
		text += fmt.Sprintf("  Node %d:  http://%s/  (rooms at http://%s/rooms)\n", n, node.Addr(), node.AdminAddr())
	}
	fmt.Fprintf(stdout, `%s
Aim bots at any node, and see them spread:

  sortie bots --server %s --players 48 --duration 1m
  sortie nodes --nats %s

Ctrl-C stops it.
`, text, first, broker.ClientURL())
	<-ctx.Done()
	return nil
}

func startNATS(port int, store string) (*nats.Server, error) {
	// NATS tells of a port in use only in its log.
	probe, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", port))
	if err != nil {
		return nil, fmt.Errorf("%w; choose another with -port", err)
	}
	_ = probe.Close()
	if port == 0 {
		port = nats.RANDOM_PORT
	}
	broker, err := nats.NewServer(&nats.Options{Host: "127.0.0.1", Port: port, JetStream: true, StoreDir: store, NoSigs: true})
	if err != nil {
		return nil, err
	}
	if broker.Start(); !broker.ReadyForConnections(10 * time.Second) {
		broker.Shutdown()
		return nil, errors.New("NATS did not start")
	}
	return broker, nil
}
