package command

import (
	"crypto/x509"
	"fmt"
	"net"
	"net/netip"
	"os"
	"slices"
	"strings"

	"github.com/sortie-engine/sortie/server"
	"github.com/sortie-engine/sortie/server/internal/front/certs"
)

// printWelcome says how to join. Nobody need be reading.
func (c *serveCommand) printWelcome(e *env, s *server.Server) {
	address, remote := s.Addr(), ""
	at, _ := netip.ParseAddrPort(address)
	port := fmt.Sprint(at.Port())
	machine, _ := os.Hostname()
	if at.Addr().IsUnspecified() {
		address, remote = net.JoinHostPort("127.0.0.1", port), net.JoinHostPort(machine, port)
	} else if !at.Addr().IsLoopback() {
		remote = address
	}
	page, bots, note := "http://"+address+"/", asTyped()+" bots --server "+address, ""
	if remote == address {
		page, bots = "https://"+address+"/", bots+" --pin "+s.Pin()
	}
	// A browser holds an operator's certificate to the name in the link.
	if given, err := certs.Load(c.Access.Cert, c.Access.Key); err == nil {
		named := nameIn(given.Leaf, port, c.Advertise, address, net.JoinHostPort("localhost", port), remote)
		page, remote = "https://"+named+"/", ""
		if named != address {
			note = "  (the name in your certificate, which must lead to " + s.Addr() + ")"
		}
	}
	pin := s.Pin()
	if domain, err := certs.Domain(c.Access.Domain); err == nil { // its certificate may be yet to come, and needs no pin
		named := net.JoinHostPort(domain, port)
		page, bots, remote, pin = "https://"+strings.TrimSuffix(named, ":443")+"/", asTyped()+" bots --server "+named, "", ""
	}

	if c.JSON {
		_ = e.printJSON(map[string]string{"address": s.Addr(), "admin": s.AdminAddr(), "health": s.HealthAddr(), "pin": pin, "url": page})
		return
	}
	text := fmt.Sprintf("Sortie is serving on %s.\n\n  Play:     %s%s\n", s.Addr(), page, note)
	if remote != "" && remote != address {
		text += fmt.Sprintf("  Friends:  https://%s/\n", remote)
	}
	text += fmt.Sprintf("  Bots:     %s --players 8\n", bots)
	if pin != "" {
		text += fmt.Sprintf("  Pin:      %s\n", pin)
	}
	if s.AdminAddr() != "" {
		text += fmt.Sprintf("  Metrics:  http://%s/metrics\n", s.AdminAddr())
	}
	fmt.Fprintln(e.stdout, text) // in one write, since "dev" goes on at the first
}

// nameIn returns the first address that a certificate is good for: of those
// given, or else of its own names, at a port.
func nameIn(cert *x509.Certificate, port string, addresses ...string) string {
	names := slices.DeleteFunc(slices.Clone(cert.DNSNames), func(name string) bool { return strings.Contains(name, "*") })
	for _, ip := range cert.IPAddresses {
		names = append(names, ip.String())
	}
	for _, name := range append(names, cert.DNSNames...) {
		addresses = append(addresses, net.JoinHostPort(strings.Replace(name, "*", "play", 1), port))
	}
	for _, address := range addresses {
		if host, _, err := net.SplitHostPort(address); err == nil && cert.VerifyHostname(host) == nil {
			return address
		}
	}
	return net.JoinHostPort("localhost", port) // it has no name at all, and every browser will say so
}
