package front

import (
	"net/http"
	"net/url"
	"os"
	"slices"
	"strings"

	"github.com/sortie-engine/sortie/server/internal/metrics"
)

// LocalName says whether a request's Host is one that no stranger's DNS can
// point at this machine: an IP address, localhost, or the machine's own name.
func LocalName(host string) bool {
	name := hostName(host)
	if ipOf(name).IsValid() || name == "" || name == "localhost" || strings.HasSuffix(name, ".localhost") {
		return true
	}
	machine, _ := os.Hostname()
	return strings.EqualFold(name, machine)
}

// FromLoopback says whether a request was made on this machine.
func FromLoopback(r *http.Request) bool { return ipOf(r.RemoteAddr).IsLoopback() }

func hostName(host string) string {
	return strings.TrimSuffix(strings.ToLower((&url.URL{Host: host}).Hostname()), ".")
}

// rebound says whether a request came from this machine under a name that is
// not the server's. A web page does that by making its own name resolve to
// loopback, and its Origin then matches its Host.
func (f *Front) rebound(r *http.Request) bool {
	if !FromLoopback(r) || LocalName(r.Host) {
		return false
	}
	name := hostName(r.Host)
	listed := func(origin string) bool { _, host, _ := strings.Cut(origin, "://"); return hostName(host) == name }
	return name != hostName(f.Advertise) && !slices.ContainsFunc(f.AllowOrigins, listed) &&
		f.Certs.Certificate().Leaf.VerifyHostname(name) != nil
}

// allowOrigin lets in the server's own page, and those of its siblings and of the listed origins.
func (f *Front) allowOrigin(r *http.Request) bool {
	origin := r.Header.Get("Origin")
	own := func(host string) bool { return samePlace(origin, host) }
	switch {
	case r.ProtoMajor == 3 && f.rebound(r): // over TCP, the handler has checked that
	case origin == "", f.listed(origin), own(r.Host), f.Siblings != nil && slices.ContainsFunc(f.Siblings(), own):
		return true
	}
	f.refusePage(r)
	return false
}

// refusePage counts a refused page, and tells the operator, since a browser hides the answer.
func (f *Front) refusePage(r *http.Request) {
	f.Metrics.Refuse(metrics.RefuseOrigin)
	f.pageWarnings.Do(func() {
		f.Log.Warn("refused a page that is not this server's; if it is yours, give --allow-origin or, behind a proxy, --trusted-proxy and the X-Forwarded headers",
			"origin", clip(r.Header.Get("Origin")), "host", clip(r.Host))
	})
}

func clip(text string) string { return text[:min(len(text), 256)] }

func (f *Front) listed(origin string) bool {
	return slices.ContainsFunc(f.AllowOrigins, func(o string) bool { return o == "*" || strings.EqualFold(o, origin) })
}

func samePlace(origin, host string) bool {
	page, err := url.Parse(origin)
	if err != nil {
		return false
	}
	server := &url.URL{Scheme: "https", Host: host}
	port := func(u *url.URL) string {
		if u.Port() == "" && u.Scheme == "https" {
			return "443"
		}
		return u.Port()
	}
	return port(page) == port(server) &&
		(strings.EqualFold(page.Hostname(), server.Hostname()) || page.Hostname() == "localhost" && ipOf(server.Hostname()).IsLoopback())
}
