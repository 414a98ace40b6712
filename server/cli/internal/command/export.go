package command

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sortie-engine/sortie/server/cli/internal/export"
	"github.com/sortie-engine/sortie/server/cli/internal/gotool"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/server/internal/shell"
)

type exportCommand struct {
	Out    string `default:"site" placeholder:"DIR" help:"Folder for the site. Its ZIP file is written beside it, as DIR.zip. By default, site."`
	Online string `name:"server" env:"-" placeholder:"URL" help:"Also offer online play, on the page of the server at this address."`
	Tuning string `placeholder:"FILE" help:"TOML over the default numbers."`
	ID     string `placeholder:"NAME" help:"What the game keeps its scores and its match under, in a player's browser. By default, the import path of its main package if that begins with a domain, or else a random name that is kept in export-id.txt."`

	Start startFlags `group:"Trying things" embed:""`

	// Built says that this program has just been built from the working folder.
	Built bool `hidden:"" env:"-"`
}

func (*exportCommand) Help() string {
	return `Run it in the folder of a game's main package; it needs Go. The site plays solo from any web server that serves files, and its ZIP file is what itch.io asks for. An earlier export in the folder is replaced.

Example:

  sortie export --out site --server https://play.example.com`
}

func (c *exportCommand) Run(e *env) error {
	if u, err := url.Parse(c.Online); c.Online != "" && (err != nil || u.Host == "" || u.Scheme != "https" && u.Scheme != "http") {
		return usagef("--server is %q, and must be the address of the server's page, such as https://play.example.com", c.Online)
	}
	target, err := export.NewTarget(c.Out)
	if err != nil {
		return usagef("--out: %w", err)
	}
	main, err := gotool.Find(e.ctx, ".")
	if err != nil {
		return err
	}
	if !c.Built {
		return exportByGame(e, main)
	}
	o := export.Options{Main: main, Start: c.Start.options(0), ID: c.ID, Server: c.Online}
	if o.Rules, err = e.tuned(c.Tuning); err != nil {
		return err
	}
	if c.Tuning != "" {
		o.Tuning = string(o.Rules.Tuning())
	}
	if _, err := game.New(o.Rules, o.Start); err != nil {
		return err
	}
	if o.Start != (game.Options{Choices: o.Start.Choices}) {
		fmt.Fprintln(e.stdout, "This is a trial build: with --spawn, --stage or --invulnerable it keeps no best scores.")
	}
	if o.ID == "" {
		var written bool
		if o.ID, written, err = export.DefaultID(main); err != nil {
			return err
		}
		if written {
			fmt.Fprintf(e.stdout, "Wrote %s. Keep it with the game's source, since browsers keep players' scores under it.\n", export.IDFile)
		}
	}
	site, err := export.Build(e.ctx, o)
	if err != nil {
		return err
	}
	size, err := target.Write(site)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(e.stdout, "Wrote %s and %s (%.1f MB). Upload either one. To try it first, serve the folder, as with:\n\n  python3 -m http.server --bind 127.0.0.1 --directory %s\n",
		target.Dir, target.Zip, float64(size)/1e6, shell.Word(target.Dir))
	return err
}

// exportByGame has the game's own program do the export, since the page must be
// that of the engine which the game is built on.
func exportByGame(e *env, main gotool.Main) error {
	work, err := os.MkdirTemp("", "sortie-export-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(work)
	fmt.Fprintln(e.stderr, "Building the game. The first time takes a minute.")
	program := filepath.Join(work, "game.exe")
	if out, err := main.Go(e.ctx, nil, "build", "-buildvcs=false", "-ldflags=-w", "-o", program); err != nil {
		if strings.Contains(out, "missing go.sum entry") || strings.Contains(out, "updates to go.mod needed") {
			return errors.New(`the game's go.mod lacks modules that this release of Sortie needs: run "go mod tidy" here`)
		}
		return fmt.Errorf("the game does not build:\n%s", cmp.Or(out, err.Error()))
	}
	var complaint bytes.Buffer
	command := exec.CommandContext(e.ctx, program, slices.Concat(e.args, []string{"--built"})...)
	command.Stdout, command.Stderr = e.stdout, &complaint
	switch err := command.Run(); {
	case err == nil:
		return nil
	case strings.Contains(complaint.String(), "unexpected argument export"):
		return errors.New(`the game is built on a release of Sortie that cannot export: run "go get github.com/sortie-engine/sortie@latest" here, or point the replace line of go.mod at a newer checkout and run "go mod tidy"`)
	default:
		return errors.New(cmp.Or(strings.TrimSpace(strings.TrimPrefix(complaint.String(), "sortie: ")), err.Error()))
	}
}
