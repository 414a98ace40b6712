package archive

import (
	"bytes"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/server/internal/record/replayfile"
	"github.com/sortie-engine/sortie/server/replay"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// A bench is an archive on a disk that a test can fill or stall.
type bench struct {
	*Archive
	log    bytes.Buffer
	full   atomic.Bool
	stall  atomic.Int64 // of each write
	open   atomic.Int32 // files
	memory int          // of each recorder
}

type benchFile struct {
	io.WriteCloser
	*bench
}

func (f benchFile) Write(data []byte) (int, error) {
	time.Sleep(time.Duration(f.stall.Load()))
	if f.full.Load() {
		n, _ := f.WriteCloser.Write(data[:len(data)/2])
		return n, syscall.ENOSPC
	}
	return f.WriteCloser.Write(data)
}

func (f benchFile) Close() error { f.open.Add(-1); return f.WriteCloser.Close() }

func newBench(dir string, limit int64) *bench {
	b := &bench{Archive: must(Open(Options{Dir: dir, Record: true, Limit: limit, Program: "sortie"}))}
	b.folder.open = func(path string) (io.WriteCloser, error) {
		b.open.Add(1)
		return benchFile{must(createFile(path)), b}, nil
	}
	return b
}

// start begins a match, and returns a function that plays it in real time.
func (b *bench) start(room string) (m *Match, play func(seconds int)) {
	w := must(game.New(must(game.NewRules()), game.Options{Invulnerable: true}))
	m = &Match{Recorder: replayfile.NewRecorder(w, b.memory), Room: room, ID: NewID(), Started: time.Now(), Log: slog.New(slog.NewTextHandler(&b.log, nil))}
	must(w.AddPlayer(1))
	b.Started(m)
	return m, func(seconds int) {
		for tick := range 60 * seconds {
			_ = w.ApplyKeys(1, wire.Keys(tick%32), 0)
			m.BeginTick()
			w.Step()
			m.EndTick()
			time.Sleep(time.Second / 60)
		}
	}
}

// finish closes the archive, and verifies every replay in its folder.
func (b *bench) finish(t *testing.T) (infos []replay.Info) {
	t.Helper()
	if err := b.Close(); err != nil || b.open.Load() != 0 {
		t.Fatalf("%d files are open: %v", b.open.Load(), err)
	}
	for _, path := range must(filepath.Glob(filepath.Join(b.options.Dir, "2000*.replay"))) {
		r := must(replay.Open(path))
		must(r.Verify(t.Context()))
		infos = append(infos, r.Info())
	}
	return infos
}

func TestFullDiskIsLoggedOnceAndLeavesAFileThatPlays(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := newBench(t.TempDir(), 1<<20)
		m, play := b.start("A")
		play(3)
		b.full.Store(true)
		never, _ := b.start("B")
		play(3)
		never.End()
		m.End()
		infos := b.finish(t)
		if len(infos) != 1 || !infos[0].EndsEarly || infos[0].Ticks < 150 || strings.Count(b.log.String(), "no space left") != 2 {
			t.Errorf("%+v\n%s", infos, &b.log)
		}
	})
}

func TestCrashIsSavedWholeAfterTheDiskWasFull(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := newBench(t.TempDir(), 1<<20)
		m, play := b.start("A")
		for _, full := range []bool{false, true, false} {
			b.full.Store(full)
			play(2)
		}
		m.Crash("culprit")
		b.Crashed(m)
		if infos := b.finish(t); len(infos) != 1 || infos[0].Ticks != 360 || !infos[0].Crashed {
			t.Errorf("%+v\n%s", infos, &b.log)
		}
	})
}

func TestStalledDiskHoldsUpNoTick(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := newBench(t.TempDir(), 1<<20)
		b.stall.Store(int64(time.Minute))
		start := time.Now()
		m, play := b.start("A")
		play(5)
		m.End()
		if took := time.Since(start); took > 5*time.Second {
			t.Errorf("five seconds took %v", took)
		}
		if b.Close() == nil || time.Since(start) > 11*time.Second {
			t.Error("Close did not give up in time")
		}
		time.Sleep(3 * time.Minute)
	})
}

func TestOldestReplaysMakeWayAndNothingElse(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		dir := t.TempDir()
		kept := filepath.Join(dir, "best-match.replay")
		if err := os.WriteFile(kept, make([]byte, 1<<20), 0o600); err != nil {
			t.Fatal(err)
		}
		var infos []replay.Info
		for _, rooms := range []string{"ABCD", "E"} { // the second run counts what the first left
			b := newBench(dir, 3*diskBlock)
			for _, room := range rooms {
				m, play := b.start(string(room))
				play(1)
				m.End()
				time.Sleep(time.Second)
			}
			infos = b.finish(t)
		}
		rooms := ""
		for _, info := range infos {
			rooms += info.Room
		}
		if _, err := os.Stat(kept); err != nil || rooms != "CDE" {
			t.Errorf("the replays of %s are left: %v", rooms, err)
		}
	})
}

func TestRoomCodeIsNotInThePath(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := newBench(t.TempDir(), 1<<20)
		m, _ := b.start("../../escape")
		m.End()
		if infos := b.finish(t); len(infos) != 1 || !ownName(filepath.Base(m.file.path)) || strings.Contains(m.file.path, "escape") {
			t.Errorf("it is in %s", m.file.path)
		}
	})
}

func TestALateCrashIsSavedWithoutRecording(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := newBench(t.TempDir(), 1<<20)
		b.options.Record, b.memory = false, 2000
		m, play := b.start("A")
		play(30)
		m.Crash("culprit")
		b.Crashed(m)
		if infos := b.finish(t); len(infos) != 1 || !infos[0].FromSave || infos[0].Skipped+infos[0].Ticks != 1800 || !infos[0].Crashed {
			t.Errorf("%+v\n%s", infos, &b.log)
		}
	})
}
