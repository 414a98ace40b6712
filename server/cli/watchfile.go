package cli

import (
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"
)

// settle is how long a file must rest before it is read, since an editor saves in steps.
const settle = 100 * time.Millisecond

// watchFile calls changed whenever the file has been saved. It watches the
// folder, because an editor or a deployment may rename another file or a link
// into place; and for a link, the folder that it points to as well.
func watchFile(path string, changed func()) (stop func(), err error) {
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, err
	}
	if err := watcher.Add(filepath.Dir(path)); err != nil {
		_ = watcher.Close()
		return nil, err
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		_ = watcher.Add(filepath.Dir(target)) // as good as it can be without
	}
	last, _ := os.Stat(path)
	var running sync.WaitGroup
	running.Go(func() {
		var look <-chan time.Time
		var seen os.FileInfo // at the previous look
		for {
			select {
			case _, open := <-watcher.Events:
				if !open {
					return
				}
			case <-watcher.Errors: //nolint:errcheck // events were lost, so look
			case <-look:
				now, _ := os.Stat(path)
				rested := sameVersion(now, seen)
				if look, seen = nil, now; sameVersion(now, last) {
					continue
				}
				if rested {
					last = now
					changed()
					continue
				}
			}
			if look == nil {
				look = time.After(settle)
			}
		}
	})
	return func() {
		_ = watcher.Close()
		running.Wait()
	}, nil
}

func sameVersion(a, b os.FileInfo) bool {
	if a == nil || b == nil {
		return a == b
	}
	return os.SameFile(a, b) && a.ModTime().Equal(b.ModTime()) && a.Size() == b.Size()
}
