// Package export is "sortie export": it builds a game as WebAssembly, and writes
// it with the page as a static site.
package export

import (
	"bytes"
	"cmp"
	"compress/zlib"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/sortie-engine/sortie/internal/buildtag"
	"github.com/sortie-engine/sortie/internal/web"
	"github.com/sortie-engine/sortie/server/cli/internal/gotool"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/server/internal/solo"
)

// Options say what to export.
type Options struct {
	// Main is the game's main package, and Rules are its rules.
	Main  gotool.Main
	Rules *game.Rules
	// Tuning is the text of a tuning file, or empty.
	Tuning string
	// Start is how each match begins.
	Start game.Options
	// ID prefixes what the game stores in a browser. See DefaultID.
	ID string
	// Server is the address of a page for online play, or empty.
	Server string
}

// A Site is the content of each file, by its path.
type Site map[string][]byte

// manifest is the type Site of internal/web/page/site.js.
type manifest struct {
	ID       string        `json:"id"`
	Size     int           `json:"size"`
	Server   string        `json:"server"`
	Settings solo.Settings `json:"settings"`
}

// Build makes the site. All but its index.html is in a folder that is named
// after the program and the page, so that no cache can mix two builds.
func Build(ctx context.Context, o Options) (Site, error) {
	program, err := compile(ctx, o.Main)
	if err != nil {
		return nil, err
	}
	loader, err := wasmLoader(ctx, o.Main)
	if err != nil {
		return nil, err
	}
	packed := deflate(program)
	build := fmt.Sprintf("%.6x", sha256.Sum256(program))
	folder := fmt.Sprintf("%s%.6x", folderPrefix, sha256.Sum256([]byte(build+web.Build())))
	settings, err := json.Marshal(manifest{
		ID: o.ID, Size: len(packed), Server: o.Server,
		Settings: solo.Settings{Build: build, Tuning: o.Tuning, Game: o.Start},
	})
	if err != nil {
		return nil, err
	}
	index, page := web.Export(o.Rules, folder, settings)
	site := Site{indexFile: index, folder + "/game.bin": packed, folder + "/wasm_exec.js": loader}
	return site, fs.WalkDir(page, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && path.Ext(name) != ".html" {
			site[folder+"/"+name], err = fs.ReadFile(page, name)
		}
		return err
	})
}

func compile(ctx context.Context, main gotool.Main) ([]byte, error) {
	work, err := os.MkdirTemp("", "sortie-export-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(work)
	file := filepath.Join(work, "game.wasm")
	// -trimpath keeps the author's folders out of a file that the world downloads.
	args := []string{"build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", file}
	if tags := buildtag.Used(); len(tags) > 0 {
		args = append(args, "-tags="+strings.Join(tags, ","))
	}
	if out, err := main.Go(ctx, []string{"GOOS=js", "GOARCH=wasm", "CGO_ENABLED=0"}, args...); err != nil {
		return nil, fmt.Errorf("the game does not build for a browser. If a file is only for servers, begin it with \"//go:build !js\".\n%s", cmp.Or(out, err.Error()))
	}
	return os.ReadFile(file)
}

// wasmLoader returns the script that runs a Go program, which must be of the Go that built it.
func wasmLoader(ctx context.Context, main gotool.Main) ([]byte, error) {
	root, err := main.Go(ctx, nil, "env", "GOROOT")
	if err != nil {
		return nil, fmt.Errorf("go env GOROOT: %w", err)
	}
	return os.ReadFile(filepath.Join(root, "lib", "wasm", "wasm_exec.js"))
}

func deflate(data []byte) []byte {
	var packed bytes.Buffer
	w, _ := zlib.NewWriterLevel(&packed, 7) // a valid level; higher ones take seconds, and gain under 1%
	_, _ = w.Write(data)                    // to memory
	_ = w.Close()
	return packed.Bytes()
}
