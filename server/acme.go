package server

import (
	"cmp"
	"context"
	"errors"
	"net"
	"strings"

	"github.com/sortie-engine/sortie/server/internal/front/certs"
)

// ACME has the server get and renew its own certificate, from Let's Encrypt or
// a like authority, whose terms the operator thereby accepts. The authority
// checks the name by calling its TCP port 443, which must lead to Config.Listen.
type ACME struct {
	// Domain is the server's public name. Empty means that ACME is not used.
	Domain string
	// Email, if set, is a contact for the authority.
	Email string
	// URL is the authority's directory. Empty means Let's Encrypt.
	URL string
	// CAFile names the authorities, in PEM, that vouch for URL, in place of the system's.
	CAFile string

	_ struct{} // fields will be added, so name the ones you set
}

// completeACME checks Config.ACME, and fills in the defaults that follow from a domain.
func (c *Config) completeACME() (err error) {
	a := &c.ACME
	switch {
	case *a == ACME{}:
		return nil
	case a.Domain == "":
		return errors.New("--acme-email, --acme-url and --acme-ca need --domain")
	case c.CertFile != "" || c.KeyFile != "":
		return errors.New("--domain gets a certificate, and --cert gives one: choose one of them")
	case c.DataDir == "":
		return errors.New("--domain needs a folder to keep the certificate in; name one with --data")
	case a.URL != "" && !strings.HasPrefix(a.URL, "https://"):
		return errors.New("--acme-url must start with https://")
	}
	if a.Domain, err = certs.Domain(a.Domain); err != nil {
		return err
	}
	c.Listen = cmp.Or(c.Listen, ":443")
	if _, port, err := net.SplitHostPort(c.Listen); err == nil && port != "0" {
		c.Advertise = cmp.Or(c.Advertise, net.JoinHostPort(a.Domain, port))
	}
	return nil
}

// obtainCertificate runs once the port is served, and returns when there is a certificate.
func (s *Server) obtainCertificate(ctx context.Context) {
	domain := s.config.ACME.Domain
	s.certs.Obtain(ctx, func(err error) {
		if err != nil {
			s.log.Error("cannot get a certificate, and will try again; the name must lead to this server, with TCP port 443 open", "domain", domain, "error", err)
			return
		}
		s.log.Info("the certificate is ready", "domain", domain, "valid_until", s.certs.Certificate().Leaf.NotAfter)
		s.directory.Announce()
		s.checkCertificate(true)
	})
}
