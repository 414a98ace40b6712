package command

import (
	"fmt"
	"net/netip"

	"github.com/sortie-engine/sortie/server/cli/internal/viewer"
)

type replayWatchCommand struct {
	replayArgs
	Listen string `default:"127.0.0.1:0" help:"HOST:PORT to serve on; port 0 is any free one. Whoever reaches it can watch, up to 16 at once."`
}

func (*replayWatchCommand) Help() string {
	return `It prints an address to open, and serves until Ctrl-C. Each tab has its own place in the match.

Example:

  sortie replay watch match.replay`
}

func (c *replayWatchCommand) Run(e *env) error {
	r, keys, err := c.openToRun(e)
	if err != nil {
		return err
	}
	v, err := viewer.Start(viewer.Options{Replay: r, Plugins: e.plugins, Listen: c.Listen})
	if err != nil {
		return err
	}
	defer v.Close()
	page := "https://" + v.Addr()
	if at, _ := netip.ParseAddrPort(v.Addr()); at.Addr().IsUnspecified() {
		page = fmt.Sprint("http://127.0.0.1:", at.Port())
	} else if at.Addr().IsLoopback() {
		page = "http://" + v.Addr()
	}
	page += "/?watch"
	if c.JSON {
		err = e.printJSON(struct {
			replayKeys
			Address string `json:"address"`
			URL     string `json:"url"`
		}{keys, v.Addr(), page})
	} else {
		_, err = fmt.Fprintf(e.stdout, "Showing %s of play until Ctrl-C.\n\n  Watch:  %s\n\n", tickTime(keys.Ticks), page)
	}
	if err == nil {
		<-e.ctx.Done()
	}
	return err
}
