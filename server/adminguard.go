package server

import (
	"net/http"
	"strings"

	"github.com/sortie-engine/sortie/server/internal/front"
)

// The admin routes have no password, and any page that is open in an
// operator's browser can send requests to them. These guards refuse those.

// byLocalName refuses a request from this machine or from a browser, if it was
// made to a name that a stranger may have pointed here.
func byLocalName(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if (front.FromLoopback(r) || fromBrowser(r)) && !front.LocalName(r.Host) {
			http.Error(w, "ask for the admin address by its IP address or as localhost", http.StatusForbidden)
			return
		}
		next.ServeHTTP(w, r)
	})
}

// notForPages lets in programs, and a browser only for an address that its user
// typed or found on an admin page. A browser says who asked only to loopback
// and over HTTPS, so elsewhere it is refused.
func notForPages(next http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		site := r.Header.Get("Sec-Fetch-Site")
		if site != "none" && site != "same-origin" && (site != "" || fromBrowser(r) || r.Header.Get("Origin") != "") {
			http.Error(w, "a web page may not ask for this; use curl or go tool pprof", http.StatusForbidden)
			return
		}
		next(w, r)
	}
}

func fromBrowser(r *http.Request) bool { return strings.HasPrefix(r.UserAgent(), "Mozilla/") }
