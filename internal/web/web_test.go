package web

import (
	"io/fs"
	"net/http"
	"net/http/httptest"
	"path"
	"strings"
	"testing"
)

func get(h http.Handler, method, target, etag string) *httptest.ResponseRecorder {
	r := httptest.NewRequest(method, target, nil)
	r.Header.Set("If-None-Match", etag)
	w := httptest.NewRecorder()
	h.ServeHTTP(w, r)
	return w
}

func TestEveryFileIsServedWithItsType(t *testing.T) {
	h := Handler(Options{})
	err := fs.WalkDir(page, "page", func(name string, d fs.DirEntry, err error) error {
		if err != nil || d.IsDir() {
			return err
		}
		w := get(h, http.MethodGet, strings.TrimPrefix(name, "page"), "")
		want, known := contentTypes[path.Ext(name)]
		if got := w.Header().Get("Content-Type"); w.Code != http.StatusOK || !known || got != want {
			t.Errorf("%s: status %d, type %q", name, w.Code, got)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestStatuses(t *testing.T) {
	h := Handler(Options{})
	etag := get(h, http.MethodGet, "/", "").Header().Get("ETag")
	for _, c := range []struct {
		method, target, etag string
		want                 int
	}{
		{http.MethodGet, "/?room=abc", "", http.StatusOK},
		{http.MethodHead, "/", "", http.StatusOK},
		{http.MethodGet, "/", etag, http.StatusNotModified},
		{http.MethodGet, "/", `"older"`, http.StatusOK},
		{http.MethodPost, "/", "", http.StatusMethodNotAllowed},
		{http.MethodGet, "/net", "", http.StatusNotFound},
		{http.MethodGet, "/package.json", "", http.StatusNotFound},
		{http.MethodGet, "/../web.go", "", http.StatusNotFound},
	} {
		w := get(h, c.method, c.target, c.etag)
		if w.Code != c.want {
			t.Errorf("%s %s: status %d, want %d", c.method, c.target, w.Code, c.want)
		}
		if !strings.HasPrefix(w.Header().Get("Content-Security-Policy"), "default-src 'none';") {
			t.Errorf("%s %s: no policy", c.method, c.target)
		}
	}
}

func TestConnectSources(t *testing.T) {
	for source, want := range map[string]string{
		"https://127.0.0.1:4242":    "'self' https://127.0.0.1:4242",
		"https://play.example:443":  "'self' https://play.example:443",
		"https:":                    "'self' https:",
		"https://[::1]:4242":        "'self' https://*:4242",
		"https://a; script-src *":   "'self'",
		"https://a 'unsafe-inline'": "'self'",
		"":                          "'self'",
	} {
		h := Handler(Options{Connect: func(*http.Request) []string { return []string{source} }})
		got := get(h, http.MethodGet, "/", "").Header().Get("Content-Security-Policy")
		if !strings.Contains(got, "; connect-src "+want+"; ") {
			t.Errorf("source %q: policy %q, want connect-src %s", source, got, want)
		}
	}
}
