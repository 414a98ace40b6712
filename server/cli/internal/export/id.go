package export

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/sortie-engine/sortie/server/cli/internal/gotool"
)

// IDFile lies beside a game's main package, and holds what DefaultID made up for it.
const IDFile = "export-id.txt"

var validID = regexp.MustCompile(`^[!-~]{1,200}$`)

// DefaultID returns a name for the game's storage in a browser that no other game on
// the same host has, and that is the same in every export. An import path that begins
// with a domain is such a name. Any other gets a random ending, which is kept in IDFile.
func DefaultID(main gotool.Main) (id string, written bool, err error) {
	file := filepath.Join(main.Dir, IDFile)
	text, err := os.ReadFile(file)
	switch host, _, _ := strings.Cut(main.ImportPath, "/"); {
	case err == nil:
		if id = strings.Trim(string(text), "\ufeff \t\r\n"); !validID.MatchString(id) {
			return "", false, fmt.Errorf("%s must be one word of 1 to 200 ASCII characters", file)
		}
		return id, false, nil
	case !errors.Is(err, fs.ErrNotExist):
		return "", false, err
	case strings.Contains(host, ".") && host != "example.com":
		return main.ImportPath, false, nil
	}
	id = fmt.Sprintf("%.100s-%.12s", main.ImportPath, strings.ToLower(rand.Text()))
	if err := os.WriteFile(file, []byte(id+"\n"), 0o644); err != nil {
		return "", false, fmt.Errorf("the game's id cannot be kept, so give one with --id: %w", err)
	}
	return id, true, nil
}
