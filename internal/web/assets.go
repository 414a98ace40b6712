package web

import (
	"bytes"
	"html"
	"net/http"
	"path"
	"time"

	"github.com/sortie-engine/sortie/net/wire"
)

// A Game is what the page shows. *game.Rules is one.
type Game interface {
	Catalogue() wire.Catalogue
	Asset(hashed string) ([]byte, bool)
}

// serveAsset serves a file of the game's, whose name is a hash of its content.
func serveAsset(w http.ResponseWriter, r *http.Request, game Game, hashed string) {
	// In a deploy, the page of a node that lacks a file asks the node that runs its match.
	h := w.Header()
	h.Set("Access-Control-Allow-Origin", "*")
	content, ok := game.Asset(hashed)
	if !ok {
		h.Set("Cache-Control", "no-store")
		http.NotFound(w, r)
		return
	}
	h.Set("Content-Type", contentTypes[path.Ext(hashed)])
	h.Set("Cache-Control", "public, max-age=31536000, immutable")
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(content))
}

// titled puts the game's title, if it has one, wherever the page has the engine's name alone.
func titled(index []byte, game Game) []byte {
	c := game.Catalogue()
	title := c.Title
	if title == "" {
		return index
	}
	return bytes.ReplaceAll(index, []byte(">Sortie<"), []byte(">"+html.EscapeString(title)+"<"))
}
