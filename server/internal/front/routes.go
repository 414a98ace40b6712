package front

import (
	"encoding/json"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/internal/net/transport"
	"github.com/sortie-engine/sortie/internal/web"
	"github.com/sortie-engine/sortie/server/internal/metrics"
)

func (f *Front) handler() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("/info", f.serveInfo)
	mux.HandleFunc("/play", f.quic.ServeWebSocket)
	mux.Handle("/", paced(web.Handler(web.Options{Game: f.Game, Connect: func(r *http.Request) []string {
		socket := "wss:"
		if r.TLS == nil {
			socket = "ws:" // which allows wss too
		}
		if f.Siblings != nil {
			return []string{"https:", socket} // a redirect may name a node that started after the page was loaded
		}
		return []string{"https://" + f.addressFor(r), socket + "//" + r.Host}
	}}), f.HTTPTimeout))
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// A browser has WebTransport only on a secure page, and a pin is worth
		// nothing if it can be changed on the way.
		if from, _ := netip.ParseAddrPort(r.RemoteAddr); r.TLS == nil && !from.Addr().IsLoopback() {
			http.Redirect(w, r, "https://"+r.Host+r.URL.RequestURI(), http.StatusTemporaryRedirect)
			return
		}
		mux.ServeHTTP(w, r)
	})
}

func (f *Front) serveInfo(w http.ResponseWriter, r *http.Request) {
	h := w.Header()
	h.Set("Content-Type", "application/json")
	h.Set("Cache-Control", "no-store")
	h.Set("X-Content-Type-Options", "nosniff")
	if origin := r.Header.Get("Origin"); origin != "" && f.listed(origin) {
		h.Set("Access-Control-Allow-Origin", origin)
	}
	_ = json.NewEncoder(w).Encode(proto.Info{
		Pin: transport.Pin(f.Certs.Certificate().Leaf.Raw), SelfSigned: f.Certs.SelfSigned(),
		Address: f.addressFor(r), ProtocolMin: proto.MinVersion, ProtocolMax: proto.MaxVersion, Tokens: f.Tokens,
	})
}

// addressFor returns where the maker of a request should send its UDP. That is
// the host it asked for, except that localhost may resolve, for UDP, to a
// loopback address that is not listened on.
func (f *Front) addressFor(r *http.Request) string {
	asked := url.URL{Host: r.Host}
	host, port := asked.Hostname(), asked.Port()
	local := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
	if port == "" {
		port = "443"
	}
	if host == "" || strings.EqualFold(host, "localhost") && local.IP.IsLoopback() && f.Certs.SelfSigned() {
		host, port = local.IP.String(), strconv.Itoa(local.Port)
	}
	return net.JoinHostPort(host, port)
}

// allowOrigin lets in the server's own page, and those of its siblings and of the listed origins.
func (f *Front) allowOrigin(r *http.Request) bool {
	origin := r.Header.Get("Origin")
	if origin == "" || f.listed(origin) || samePlace(origin, r.Host) {
		return true
	}
	if f.Siblings != nil && slices.ContainsFunc(f.Siblings(), func(node string) bool { return samePlace(origin, node) }) {
		return true
	}
	f.Metrics.Refuse(metrics.RefuseOrigin)
	return false
}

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
	ip, _ := netip.ParseAddr(server.Hostname())
	return port(page) == port(server) &&
		(strings.EqualFold(page.Hostname(), server.Hostname()) || page.Hostname() == "localhost" && ip.IsLoopback())
}
