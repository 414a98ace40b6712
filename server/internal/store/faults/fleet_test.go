//go:build unix

package faults_test

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/sortie-engine/sortie/net/client"
)

var keep = flag.String("keep", "", "a folder in which to leave the processes' logs and data")

// A process is a child, which is started again with the same addresses and folder.
type process struct {
	role
	tb     testing.TB
	name   string
	pin    string
	cables []*cable // of a node, to each NATS server
	busy   atomic.Bool
	cmd    *exec.Cmd
	exited chan struct{}
}

func (p *process) start() {
	log := must(os.OpenFile(p.Dir+".log", os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600))
	defer log.Close()
	cmd, exited := exec.Command(os.Args[0]), make(chan struct{})
	cmd.Env, cmd.Stderr = append(os.Environ(), "GOMAXPROCS=1", asChild+"="+string(must(json.Marshal(p.role)))), log
	_ = must(cmd.StdinPipe())
	out := must(cmd.StdoutPipe())
	if err := cmd.Start(); err != nil {
		panic(err)
	}
	line, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		p.tb.Errorf("%s did not start:\n%s", p.name, p.log())
	}
	go func() { _ = cmd.Wait(); close(exited) }()
	p.cmd, p.exited, p.pin = cmd, exited, strings.TrimSpace(line)
}

func (p *process) signal(s syscall.Signal) { _ = p.cmd.Process.Signal(s) } // if it has died, its log says why

func (p *process) stop(s syscall.Signal) {
	p.signal(s)
	<-p.exited
}

func (p *process) log() string { return string(must(os.ReadFile(p.Dir + ".log"))) }

var admin = http.Client{Timeout: time.Second, Transport: &http.Transport{DisableKeepAlives: true}}

// shows says whether a node has all of some lines among its metrics.
func (p *process) shows(metrics ...string) bool {
	response, err := admin.Get("http://" + p.Admin + "/metrics")
	if err != nil {
		return false
	}
	defer response.Body.Close()
	body, _ := io.ReadAll(response.Body)
	for _, metric := range metrics {
		if !strings.Contains(string(body), "\nsortie_"+metric+"\n") {
			return false
		}
	}
	return true
}

// A plan describes a fleet.
type plan struct {
	nodes, brokers, players int
	matchTicks              uint32
	lease                   time.Duration // or else the default
}

// A fleet is nodes and NATS servers, each a process, and players on them.
type fleet struct {
	plan
	tb             testing.TB
	nodes, brokers []*process
	players        []*player
	backEnd        *backEnd
	pool           client.Pool
	stopReady      atomic.Bool
}

func startFleet(tb testing.TB, p plan) *fleet {
	f, dir := &fleet{plan: p, tb: tb, backEnd: startBackEnd(tb)}, cmp.Or(*keep, tb.TempDir())
	add := func(list *[]*process, kind string, r role) *process {
		child := &process{role: r, tb: tb, name: fmt.Sprint(kind, len(*list))}
		child.Listen, child.Dir = freeAddress(), filepath.Join(dir, child.name)
		*list = append(*list, child)
		tb.Cleanup(func() { child.stop(syscall.SIGKILL) })
		return child
	}
	var routes []string
	for range p.brokers {
		if b := add(&f.brokers, "nats", role{Broker: true}); p.brokers > 1 {
			b.Cluster = freeAddress()
			routes = append(routes, "nats://"+b.Cluster)
		}
	}
	for _, b := range f.brokers {
		b.Routes = strings.Join(routes, ",")
		b.start()
	}
	if p.brokers > 0 {
		f.until("JetStream is ready", f.makeBucket)
	}
	for i := range p.nodes {
		n := add(&f.nodes, "node", role{Admin: freeAddress(), MatchTicks: p.matchTicks, Results: f.backEnd.URL})
		var urls []string
		for j := range f.brokers {
			n.cables = append(n.cables, newCable(tb, f.brokers[(i+j)%p.brokers].Listen))
			urls = append(urls, "nats://"+n.cables[j].Addr().String())
		}
		n.NATS = strings.Join(urls, ",")
		n.start()
		f.until(n.name+" has registered", func() bool { return p.brokers == 0 || n.shows("directory_up 1") })
	}
	return f
}

func (f *fleet) makeBucket() bool {
	conn, err := nats.Connect(f.brokers[0].Listen)
	if err != nil {
		return false
	}
	defer conn.Close()
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	_, err = must(jetstream.New(conn)).CreateOrUpdateKeyValue(ctx, jetstream.KeyValueConfig{
		Bucket: "sortie", LimitMarkerTTL: cmp.Or(f.lease, 6*time.Second), Storage: jetstream.MemoryStorage, Replicas: len(f.brokers),
	})
	return err == nil
}

// freeAddress is below the ports that the system hands out, so that no socket takes it while its process is down.
func freeAddress() string {
	for {
		address := fmt.Sprint("127.0.0.1:", 10_000+rand.N(20_000))
		tcp, err := net.Listen("tcp", address)
		if err != nil {
			continue
		}
		udp, err := net.ListenPacket("udp", address)
		if _ = tcp.Close(); err == nil {
			_ = udp.Close()
			return address
		}
	}
}

// patience is long, for a busy machine. Tests that pass do not wait it out.
const patience = 2 * time.Minute

func (f *fleet) until(what string, condition func() bool) {
	f.tb.Helper()
	for began := time.Now(); !condition(); time.Sleep(20 * time.Millisecond) {
		if time.Since(began) > patience {
			f.tb.Fatalf("gave up waiting until %s", what)
		}
	}
}
