package front

import (
	"context"
	"encoding/json"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/internal/net/transport"
	"github.com/sortie-engine/sortie/internal/web"
)

func (f *Front) handler() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("/info", f.serveInfo)
	mux.Handle("/scores", paced(http.HandlerFunc(f.serveScores), f.HTTPTimeout))
	mux.HandleFunc("/play", f.quic.ServeWebSocket)
	mux.Handle("/", paced(web.Handler(web.Options{Game: f.Game, Framers: f.AllowOrigins, Connect: func(r *http.Request) []string {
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
		r, proxied := f.Proxies.unwrap(r)
		if !proxied && forwarded(r) && FromLoopback(r) {
			f.proxyWarnings.Do(func() {
				f.Log.Warn("a proxy on this machine is not trusted, so all its players share one address's limits; give --trusted-proxy, and have it set X-Forwarded-For")
			})
		}
		plain := r.TLS == nil
		if proxied {
			plain = r.Header.Get("X-Forwarded-Proto") == "http"
			r = r.WithContext(context.WithValue(r.Context(), proxiedKey{}, true))
		}
		switch {
		case !proxied && f.rebound(r):
			f.refusePage(r)
			http.Error(w, "ask for this server by its IP address or as localhost; behind a proxy, it needs --trusted-proxy and X-Forwarded-For", http.StatusForbidden)
		case plain && !FromLoopback(r):
			// A browser has WebTransport only on a secure page, and a pin is worth
			// nothing if it can be changed on the way.
			http.Redirect(w, r, "https://"+r.Host+r.URL.RequestURI(), http.StatusTemporaryRedirect)
		default:
			mux.ServeHTTP(w, r)
		}
	})
}

// proxiedKey marks the context of a request that a trusted proxy passed on.
type proxiedKey struct{}

// beginJSON sets the headers of an answer that the pages of allowed origins may read.
func (f *Front) beginJSON(w http.ResponseWriter, r *http.Request) {
	h := w.Header()
	h.Set("Content-Type", "application/json")
	h.Set("Cache-Control", "no-store")
	h.Set("X-Content-Type-Options", "nosniff")
	if origin := r.Header.Get("Origin"); origin != "" && f.listed(origin) {
		h.Set("Access-Control-Allow-Origin", origin)
	}
}

func (f *Front) serveScores(w http.ResponseWriter, r *http.Request) {
	f.beginJSON(w, r)
	switch r.Method {
	case http.MethodGet, http.MethodHead:
	case http.MethodOptions: // a page of another origin asks before it sends a token
		w.Header().Set("Access-Control-Allow-Headers", "Authorization")
		return
	default:
		w.Header().Set("Allow", "GET, HEAD, OPTIONS")
		http.Error(w, "method not allowed", http.StatusMethodNotAllowed)
		return
	}
	if f.MayReadScores != nil {
		_, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
		if err := f.MayReadScores(token); err != nil {
			w.Header().Set("WWW-Authenticate", "Bearer")
			http.Error(w, err.Error(), http.StatusUnauthorized)
			return
		}
	}
	view, err := []byte(`{"tables":[],"default":0}`), error(nil)
	if f.Scores != nil {
		view, err = f.Scores()
	}
	if err != nil { // whose text names files and addresses
		f.scoreWarnings.Do(func() { f.Log.Warn("the best scores cannot be read", "error", err) })
		http.Error(w, "the best scores cannot be read just now", http.StatusServiceUnavailable)
		return
	}
	_, _ = w.Write(view) // to a client that has gone
}

func (f *Front) serveInfo(w http.ResponseWriter, r *http.Request) {
	f.beginJSON(w, r)
	_ = json.NewEncoder(w).Encode(proto.Info{
		Pin: transport.Pin(f.Certs.Certificate().Leaf.Raw), SelfSigned: f.Certs.SelfSigned(),
		Address: f.addressFor(r), ProtocolMin: proto.MinVersion, ProtocolMax: proto.MaxVersion, Tokens: f.Tokens,
	})
}

// addressFor returns where the maker of a request should send its UDP. That is
// the host it asked for, except that localhost may resolve, for UDP, to a
// loopback address that is not listened on, and that a proxy carries no UDP.
func (f *Front) addressFor(r *http.Request) string {
	if r.Context().Value(proxiedKey{}) != nil && f.Advertise != "" {
		return f.Advertise
	}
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
