package server

import (
	"crypto/tls"

	"github.com/sortie-engine/sortie/internal/net/transport"
	"github.com/sortie-engine/sortie/internal/web"
	"github.com/sortie-engine/sortie/server/internal/front"
)

// servePlayers starts to answer on the public port.
func (s *Server) servePlayers(resetKey *[32]byte) error {
	if err := s.front.Serve(s.frontOptions(resetKey)); err != nil {
		return err
	}
	if s.config.ACME.Domain != "" {
		s.background(s.obtainCertificate)
	}
	return nil
}

func (s *Server) frontOptions(resetKey *[32]byte) front.Options {
	c, limits := &s.config, &s.config.Limits
	proxies, _ := front.ParseProxies(c.TrustedProxies) // Config.complete has checked them
	return front.Options{
		Proxies: proxies, Advertise: c.Advertise,
		Certs: s.certs, AllowOrigins: c.AllowOrigins, Tokens: c.JoinKey != nil, Metrics: s.metrics, Log: s.log,
		HTTPTimeout: limits.HTTPTimeout, HTTPPerAddress: limits.ConnectionsPerAddress,
		Siblings: s.siblingList(), Game: func() web.Game { return s.shared.Rules() },
		Scores: s.board.Load().View, MayReadScores: s.mayReadScores,
		Link: transport.Link{RoundTrip: c.BadLink.Latency, Jitter: c.BadLink.Jitter, Loss: c.BadLink.Loss},
		QUIC: transport.ListenOptions{
			ResetKey: resetKey, Streams: limits.Streams, OpenTimeout: limits.HelloTimeout, Gate: s.gate, Serve: s.serve,
			Queue: s.gate.Queue, BeforeKeys: s.beforeKeys,
		},
	}
}

func (s *Server) beforeKeys(hello *tls.ClientHelloInfo) error {
	if err := front.CheckProbe(hello, s.directory.ID()); err != nil {
		return err
	}
	return s.gate.Wait(hello.Context(), hello.Conn.RemoteAddr())
}
