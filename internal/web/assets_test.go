package web

import (
	"net/http"
	"strings"
	"testing"

	"github.com/sortie-engine/sortie/net/wire"
)

type stubGame struct{}

func (stubGame) Catalogue() wire.Catalogue {
	return wire.Catalogue{Title: "<b>Tom & Jo"}
}

func (stubGame) Asset(hashed string) ([]byte, bool) { return []byte("pixels"), hashed == "0a.png" }

func TestAnAssetIsCachedForGoodAndAMissingOneNever(t *testing.T) {
	h := Handler(Options{Game: func() Game { return stubGame{} }})
	w := get(h, http.MethodGet, "/assets/0a.png", "")
	if got := w.Header(); w.Body.String() != "pixels" || got.Get("Content-Type") != "image/png" ||
		!strings.Contains(got.Get("Cache-Control"), "immutable") || got.Get("Access-Control-Allow-Origin") != "*" {
		t.Errorf("got %q with %v", w.Body, got)
	}
	w = get(h, http.MethodGet, "/assets/0b.png", "")
	if w.Code != http.StatusNotFound || w.Header().Get("Cache-Control") != "no-store" {
		t.Errorf("a missing asset gave status %d with %v", w.Code, w.Header())
	}
}

func TestTheTitleStaysText(t *testing.T) {
	body := get(Handler(Options{Game: func() Game { return stubGame{} }}), http.MethodGet, "/", "").Body.String()
	for _, want := range []string{"<title>&lt;b&gt;Tom &amp; Jo</title>", "<h1>&lt;b&gt;Tom &amp; Jo</h1>"} {
		if !strings.Contains(body, want) {
			t.Errorf("the page lacks %s", want)
		}
	}
}
