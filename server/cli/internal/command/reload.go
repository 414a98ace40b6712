package command

import (
	"log/slog"
	"os"
	"time"

	"github.com/sortie-engine/sortie/server"
	"github.com/sortie-engine/sortie/server/cli/internal/watch"
)

// A reloader gives a running server the files that it was started with, as they change.
type reloader struct {
	*env
	server *server.Server
	log    *slog.Logger
	tuning string // the file, if there is one
	watch  *watch.Watch
}

// run returns at the first signal to finish.
func (r *reloader) run(hangUps <-chan os.Signal) {
	var look <-chan time.Time
	if r.tuning != "" {
		look = time.After(0)
	}
	for {
		select {
		case <-r.ctx.Done():
			return
		case <-hangUps:
			r.log.Info("reloading on SIGHUP")
			if err := r.server.ReloadCertificate(); err != nil {
				r.log.Error("the certificate is not reloaded, and the old one stays", "error", err)
			}
			if r.tuning != "" && watch.Rereadable(r.tuning) {
				r.retune()
			}
		case <-look:
			changed, again := r.watch.Look()
			if changed {
				r.retune()
			}
			look = time.After(again)
		}
	}
}

func (r *reloader) retune() {
	rules, err := r.tuned(r.tuning)
	if err == nil {
		err = r.server.SetRules(rules)
	}
	if err != nil {
		r.log.Error("the tuning file is not used, and the old values stay", "error", err)
		return
	}
	r.log.Info("the tuning file holds from the next match", "file", r.tuning)
}
