// Package archive writes a server's replays to a folder of bounded size. One
// goroutine does all the writing, and only while there is some to do, so no
// room ever waits for the disk.
package archive

import (
	"errors"
	"log/slog"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sortie-engine/sortie/server/internal/record/replayfile"
	"github.com/sortie-engine/sortie/server/internal/shell"
)

const (
	// writeEvery leaves half of the second that a killed server may lose for a slow write.
	writeEvery = 500 * time.Millisecond
	// maxWaiting bounds the matches that pile up in memory behind a stalled disk.
	maxWaiting = 4096
	// closeWithin is how long Close waits for rooms to end and for the disk.
	closeWithin = 5 * time.Second
)

// Options say what to keep, and where.
type Options struct {
	// Dir is the folder; with none, nothing is kept.
	Dir string
	// Record keeps every match, and not only those that crash.
	Record bool
	// Limit is the most bytes in the folder's replays.
	Limit int64
	// Program runs "replay verify" with the server's plugins.
	Program string
	// Failed, if set, is told of each match that could not be written whole.
	Failed func()
}

// An Archive is a folder of replays. Its methods are for any goroutine.
type Archive struct {
	options Options
	folder  folder // belongs to the writer
	closing chan struct{}
	wake    chan struct{} // has a token when a match has ended

	mu      sync.Mutex
	waiting []job
	writer  chan struct{} // closed when the writer ends; nil while there is none
}

// A Match is a room's recording, and the file that it may get.
type Match struct {
	*replayfile.Recorder
	Room string
	Log  *slog.Logger
	// ID, which NewID makes, and Started name the file. A match that goes on in
	// another process keeps them, and its whole replay then replaces the part that was written.
	ID      string
	Started time.Time

	file  file                   // belongs to the writer
	path  atomic.Pointer[string] // of that file, once it has been made
	ended atomic.Bool
	wake  chan<- struct{} // the writer
}

// FileName returns the name that the match's replay has, or is about to have.
func (m *Match) FileName() string {
	if path := m.path.Load(); path != nil {
		return filepath.Base(*path)
	}
	return MatchID(m.Started, m.ID) + ".replay"
}

// End completes the recording and has its file closed at once, since the stored
// room will soon have the next match in its place.
func (m *Match) End() {
	m.Recorder.End()
	m.ended.Store(true)
	select {
	case m.wake <- struct{}{}:
	default:
	}
}

type job struct {
	*Match
	crashed bool
}

// Open returns an archive. If every match is to be recorded, it checks the folder now.
func Open(o Options) (a *Archive, err error) {
	if o.Dir != "" {
		if o.Dir, err = filepath.Abs(o.Dir); err != nil {
			return nil, err
		}
	}
	a = &Archive{options: o, folder: folder{dir: o.Dir, limit: o.Limit, open: createFile}, closing: make(chan struct{}), wake: make(chan struct{}, 1)}
	if o.Record {
		err = a.folder.check()
	}
	return a, err
}

// Started says that a match has begun. If matches are recorded, it is written
// from now until its recorder ends.
func (a *Archive) Started(m *Match) {
	if a.options.Record {
		m.wake = a.wake
		a.add(job{m, false})
	}
}

// Crashed saves a match that has crashed, and logs how to reproduce that.
func (a *Archive) Crashed(m *Match) { a.add(job{m, true}) }

func (a *Archive) add(j job) {
	a.mu.Lock()
	full := len(a.waiting) >= maxWaiting
	if !full {
		a.waiting = append(a.waiting, j)
	}
	if a.writer == nil {
		a.writer = make(chan struct{})
		go a.write(a.writer)
	}
	a.mu.Unlock()
	if full {
		a.fail(j, errors.New("the disk does not keep up"))
	}
}

func (a *Archive) fail(j job, err error) {
	if a.options.Failed != nil {
		a.options.Failed()
	}
	if j.crashed {
		j.Log.Error("cannot save the replay of the crash", "error", err)
	} else {
		j.Log.Error("cannot record the match, which goes on", "error", err)
	}
}

// next returns the new jobs. If there are none, and none is open, the writer must end.
func (a *Archive) next(open int) (jobs []job, more bool) {
	a.mu.Lock()
	defer a.mu.Unlock()
	jobs, a.waiting = a.waiting, nil
	more = len(jobs)+open > 0
	if !more {
		a.writer = nil
	}
	return jobs, more
}

func (a *Archive) write(done chan struct{}) {
	defer close(done)
	beat := time.NewTicker(writeEvery)
	defer beat.Stop()
	var open []job
	for closing, all := a.closing, true; ; {
		jobs, more := a.next(len(open))
		if !more {
			return
		}
		for _, j := range jobs {
			for _, earlier := range open {
				if earlier.ID == j.ID && earlier.Match != j.Match { // it has left this process, and is back
					_ = a.flush(earlier.Match) // which closes the file that is about to be replaced
				}
			}
			if j.crashed {
				a.saveCrash(j)
			} else if err := a.begin(j); err != nil {
				a.fail(j, err)
			} else {
				j.Log.Info("recording", "file", j.file.path)
				open = append(open, j)
			}
		}
		open = slices.DeleteFunc(open, func(j job) bool {
			if !all && !j.ended.Load() {
				return false
			}
			if err := a.flush(j.Match); err != nil {
				a.fail(j, err)
			}
			return j.file.out == nil
		})
		if all = true; len(open) > 0 {
			select {
			case <-beat.C:
			case <-a.wake:
				all = false
			case <-closing: // the rooms are ending, so look more often
				closing = nil
				beat.Reset(writeEvery / 50)
			}
		}
	}
}

// saveCrash completes the match's file, or writes a new one if it has no whole one.
func (a *Archive) saveCrash(j job) {
	err := a.flush(j.Match)
	if !j.file.complete {
		err = a.begin(j)
		if err == nil {
			err = a.flush(j.Match)
		}
	}
	if err != nil {
		a.fail(j, err)
		return
	}
	command := a.options.Program + " replay verify " + shell.Word(j.file.path)
	j.Log.Error("saved the replay of the crash", "file", j.file.path, "reproduce", command)
}

// Close waits until every match has ended and its file is closed. It gives up
// on a disk that does not answer.
func (a *Archive) Close() error {
	close(a.closing)
	a.mu.Lock()
	writer := a.writer
	a.mu.Unlock()
	if writer == nil {
		return nil
	}
	select {
	case <-writer:
		return nil
	case <-time.After(closeWithin):
		return errors.New("the last replays are not written yet, and may end early")
	}
}
