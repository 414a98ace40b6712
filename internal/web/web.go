// Package web serves the page on which people play and watch. The page is the
// folder page, embedded as it is: plain ES modules with no build step.
package web

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"io"
	"io/fs"
	"net/http"
	"path"
	"regexp"
	"strings"
	"sync"
	"time"
)

//go:embed page
var page embed.FS

// Build returns a hash of the page's files. An open page compares its own with the
// server's, to learn that it should reload.
var Build = sync.OnceValue(func() string {
	sum := sha256.New()
	_ = fs.WalkDir(page, ".", func(name string, _ fs.DirEntry, _ error) error { // embedded, so it cannot fail
		content, _ := page.ReadFile(name) // none for a folder
		sum.Write(content)
		return nil
	})
	return hex.EncodeToString(sum.Sum(nil)[:12])
})

// Options configure Handler. The zero value lets the page reach only its own origin.
type Options struct {
	// Connect returns further sources that the page may connect to, in the
	// syntax of a Content-Security-Policy: "https://127.0.0.1:4242", "https:".
	Connect func(r *http.Request) []string
	// Framers are the origins whose pages may hold this one in a frame, or "*" for any.
	Framers []string
	// Game returns the game whose title and assets are served.
	Game func() Game
}

// The system's own table is not used, because a browser refuses a module that
// is served as anything but JavaScript, and some systems say text/plain.
var contentTypes = map[string]string{
	".html": "text/html; charset=utf-8",
	".css":  "text/css; charset=utf-8",
	".js":   "text/javascript; charset=utf-8",
	".svg":  "image/svg+xml",
	".png":  "image/png",
	".jpg":  "image/jpeg",
	".jpeg": "image/jpeg",
	".webp": "image/webp",
	".gif":  "image/gif",
	".map":  "application/octet-stream",
	".mp3":  "audio/mpeg",
	".m4a":  "audio/mp4",
	".flac": "audio/flac",
	".wav":  "audio/wav",
	".ogg":  "audio/ogg",
	".opus": "audio/ogg",
}

// Handler serves "/" and the files that it loads.
func Handler(o Options) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var connect []string
		if o.Connect != nil {
			connect = o.Connect(r)
		}
		h := w.Header()
		h.Set("Content-Security-Policy", policy(connect, o.Framers))
		h.Set("X-Content-Type-Options", "nosniff")
		h.Set("Referrer-Policy", "no-referrer") // the address holds room codes and tokens
		h.Set("Cross-Origin-Opener-Policy", "same-origin")
		h.Set("Cross-Origin-Resource-Policy", "same-origin")

		if r.Method != http.MethodGet && r.Method != http.MethodHead {
			h.Set("Allow", "GET, HEAD")
			http.Error(w, "method not allowed", http.StatusMethodNotAllowed)
			return
		}
		name := r.URL.Path
		if hashed, ok := strings.CutPrefix(name, "/assets/"); ok && o.Game != nil {
			serveAsset(w, r, o.Game(), hashed)
			return
		}
		if name == "/" {
			name = "/index.html"
		}
		if name == "/build" {
			h.Set("Cache-Control", "no-store")
			_, _ = io.WriteString(w, Build()) // to a client that has gone
			return
		}
		body, err := fs.ReadFile(page, "page"+name)
		if err != nil {
			http.NotFound(w, r)
			return
		}
		if name == "/index.html" {
			body = bytes.Replace(body, []byte(`name="build" content="`), []byte(`name="build" content="`+Build()), 1)
		}
		if name == "/index.html" && o.Game != nil {
			body = titled(body, o.Game())
		}
		sum := sha256.Sum256(body)
		h.Set("Content-Type", contentTypes[path.Ext(name)])
		h.Set("ETag", `"`+hex.EncodeToString(sum[:12])+`"`)
		h.Set("Cache-Control", "no-cache") // modules of two releases must never mix
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(body))
	})
}

// A source may be made from a request's Host, so it is checked before it joins the policy.
var validSource = regexp.MustCompile(`^[a-z]+:(//[\w.*:\[\]-]+)?$`)

// sourceList returns the valid ones of some sources, as a policy spells them.
func sourceList(wanted []string) (sources []string) {
	for _, s := range wanted {
		switch {
		case s == "*":
			sources = append(sources, s)
		case !validSource.MatchString(s):
		case strings.Contains(s, "["):
			// A policy cannot name an IPv6 address, so allow its port on any host.
			scheme, _, _ := strings.Cut(s, ":")
			sources = append(sources, scheme+"://*"+s[strings.LastIndex(s, "]")+1:])
		default:
			sources = append(sources, s)
		}
	}
	return sources
}

func policy(connect, framers []string) string {
	sources := append([]string{"'self'"}, sourceList(connect)...)
	ancestors := cmp.Or(strings.Join(sourceList(framers), " "), "'none'")
	return "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; " +
		"connect-src " + strings.Join(sources, " ") + "; " +
		"base-uri 'none'; form-action 'none'; frame-ancestors " + ancestors + "; require-trusted-types-for 'script'"
}
