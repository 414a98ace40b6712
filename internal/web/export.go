package web

import (
	"bytes"
	"fmt"
	"html"
	"io/fs"
)

// Export returns the page of an exported game: its index.html, and the other
// files, which that looks for in a folder beside it. site is the JSON that page/site.js reads.
func Export(game Game, folder string, site []byte) (index []byte, files fs.FS) {
	files, _ = fs.Sub(page, "page") // all of these are embedded
	index, _ = fs.ReadFile(files, "index.html")
	screens, _ := fs.ReadFile(files, "solo/screens.html")
	for _, insert := range []struct{ before, text string }{
		{"  <title>", fmt.Sprintf("  <base href=\"%s/\">\n  <meta name=\"site\" content=\"%s\">\n", folder, html.EscapeString(string(site)))},
		{"</head>", "  <link rel=\"stylesheet\" href=\"solo/solo.css\">\n"},
		{"</body>", string(screens)},
	} {
		index = bytes.Replace(index, []byte(insert.before), []byte(insert.text+insert.before), 1)
	}
	return titled(index, game), files
}
