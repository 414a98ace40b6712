package server

import (
	"time"

	"github.com/sortie-engine/sortie/internal/net/transport"
	"github.com/sortie-engine/sortie/server/internal/front/certs"
)

// Pin returns the SHA-256 of the certificate now in use, in hex.
func (s *Server) Pin() string { return transport.Pin(s.certs.Certificate().Leaf.Raw) }

// ReloadCertificate reads Config.CertFile and KeyFile now, without waiting for
// the next minute. After an error the old certificate stays.
func (s *Server) ReloadCertificate() error {
	changed, err := s.certs.Refresh()
	if changed {
		s.log.Info("the certificate has changed", "pin", s.Pin())
		s.directory.Announce()
	}
	s.checkCertificate(changed)
	return err
}

func (s *Server) openCertificate() (err error) {
	if c := &s.config; c.ACME.Domain != "" {
		s.certs, err = certs.OpenACME(certs.Order{Domain: c.ACME.Domain, Email: c.ACME.Email, URL: c.ACME.URL, CAFile: c.ACME.CAFile}, c.DataDir)
	} else {
		s.certs, err = certs.Open(c.CertFile, c.KeyFile, c.DataDir)
	}
	if err == nil {
		s.expiryWarnings.Interval = time.Hour
		s.checkCertificate(false)
	}
	return err
}

// checkCertificate warns of a certificate that players will refuse: at once if
// it is new, and then every hour.
func (s *Server) checkCertificate(isNew bool) {
	leaf := s.certs.Certificate().Leaf
	s.metrics.CertificateExpiry.Set(float64(leaf.NotAfter.Unix()))
	trouble := certs.Trouble(leaf, time.Now())
	warn := func() { s.log.Warn(trouble, "valid_from", leaf.NotBefore, "valid_until", leaf.NotAfter) }
	switch {
	case trouble == "":
	case isNew:
		warn()
	default:
		s.expiryWarnings.Do(warn)
	}
}

// resetKey can do without the data folder if nothing else needs that.
func (s *Server) resetKey() (*[32]byte, error) {
	key, err := certs.ResetKey(s.config.DataDir, s.Addr())
	if err != nil && !s.certs.SelfSigned() {
		s.log.Warn("the server keeps nothing on disk: clients will take 2 s to notice a restart, and no crash is saved", "error", err)
		return certs.ResetKey("", s.Addr())
	}
	return key, err
}
