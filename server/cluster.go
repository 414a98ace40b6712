package server

import (
	"cmp"
	"context"
	"fmt"

	"github.com/sortie-engine/sortie/server/internal/directory"
	"github.com/sortie-engine/sortie/server/internal/front"
	"github.com/sortie-engine/sortie/server/internal/matchmaker"
	"github.com/sortie-engine/sortie/server/internal/metrics"
)

// NATS says how to reach the NATS server through which several servers act as
// one service. docs/scaling.md has the set-up.
type NATS struct {
	// URL is nats://[USER:PASSWORD@]HOST[:PORT], or tls://…, or several with
	// commas between. Empty means that the server stands alone.
	URL string
	// CredsFile names a NATS credentials file: a user's JWT and seed.
	CredsFile string
	// CAFile names the authorities, in PEM, that vouch for the NATS server, in
	// place of the system's.
	CAFile string
	// CertFile and KeyFile name a client certificate in PEM.
	CertFile, KeyFile string

	_ struct{} // fields will be added, so name the ones you set
}

func (s *Server) natsAccess() directory.Access {
	n := s.config.NATS
	return directory.Access{URL: n.URL, CredsFile: n.CredsFile, CAFile: n.CAFile, CertFile: n.CertFile, KeyFile: n.KeyFile}
}

// joinDirectory enters the server in the directory on NATS, unless it stands alone.
func (s *Server) joinDirectory() error {
	n, access := s.config.NATS, s.natsAccess()
	if err := access.Check(); err != nil {
		return err
	}
	s.advertised = cmp.Or(s.config.Advertise, s.Addr())
	if err := directory.CheckAddress(s.advertised); err != nil && (n.URL != "" || s.config.Advertise != "") {
		return fmt.Errorf("%w; give --advertise the HOST:PORT at which players reach this node", err)
	}
	s.reach = matchmaker.NewReach(func(ctx context.Context, to directory.Node) error {
		return front.Probe(ctx, to.Address, to.Pin, to.ID)
	}, s.log)
	s.onClose(s.reach.Close)
	if n.URL == "" {
		s.useDirectory(directory.NewAlone())
		return nil
	}
	s.shared.Node = s.advertised
	gauges := s.metrics.AddCluster()
	joined, err := directory.Join(directory.Options{
		Access: access, Game: s.game, Describe: s.describe, Heard: s.siblings.note, Log: s.log,
		Connected: func(up bool) { metrics.SetFlag(gauges.DirectoryUp, up) },
	})
	if err != nil {
		return err
	}
	s.useDirectory(joined)
	s.background(s.nameFallbacks)
	s.background((&peerWatch{Server: s, gauges: gauges}).run)
	return nil
}

func (s *Server) useDirectory(d directory.Directory) {
	s.directory = d
	s.rooms.UseDirectory(d, s.advertised, func() directory.Setup { return *s.setup.Load() }, s.reach)
	s.onClose(d.Close)
}

// describe returns what other nodes need to know of this one.
func (s *Server) describe() directory.Node {
	node := s.rooms.Describe()
	node.Address, node.Seats = s.advertised, s.shared.Seats()
	node.RealTime, node.Lockstep = s.rooms.Offers()
	node.Setup = *s.setup.Load()
	node.Misses, _ = s.reach.Misses()
	node.Pin = s.advertisedPin()
	return node
}

// advertisedPin is empty if an authority vouches for the certificate.
func (s *Server) advertisedPin() string {
	if s.certs.SelfSigned() {
		return s.Pin()
	}
	return ""
}
