package server_test

import (
	"bytes"
	"compress/gzip"
	"flag"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/sortie-engine/sortie/net/client"
	"github.com/sortie-engine/sortie/server"
	"github.com/sortie-engine/sortie/server/result"
)

// storeFixture is the store of a killed server, in gzip, which has the file's name. It
// holds a checkpoint of the room in v1.room, and a journal in which Bo joins and plays.
const storeFixture = "testdata/v1.db.gz"

var writeStore = flag.Bool("write-store", false, "write the fixture of the test that is run, if there is none")

func TestAStoreOfFormat1IsTakenUp(t *testing.T) {
	defer server.BuildIs("the fixture's")() // so that its journal is played
	if *writeStore {
		writeStoreFixture(t)
	}
	config := storing(t)
	unzipStore(t, storeFixture, config)
	withLab(t, config, func(t *testing.T, l *lab) {
		cy := l.Join(good, inRoom)
		time.Sleep(time.Second)
		if seats := cy.Room().Seats; len(seats) != 3 || seats[0].Name != "Ada" || seats[1].Name != "Bo" || cy.View().Tick < 780 || strings.Contains(l.Log(), "journal") {
			t.Errorf("at tick %d the seats are %+v:\n%s", cy.View().Tick, seats, l.Log())
		}
	})
}

func writeStoreFixture(t *testing.T) {
	config, _ := packed(t, 1<<20)
	withLab(t, config, func(_ *testing.T, l *lab) {
		bo := l.Join(good, client.Options{Room: "test", Name: "Bo"})
		time.Sleep(2 * time.Second)
		bo.PreparePause(false)
		weave(5, bo)
		zipStore(l, storeFixture)
	})
}

// zipStore kills the server, and makes a fixture of its store.
func zipStore(l *lab, fixture string) {
	l.Kill()
	out := must(os.OpenFile(fixture, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o644))
	defer out.Close()
	zipped := gzip.NewWriter(out)
	defer zipped.Close()
	zipped.Name = filepath.Base(storeFiles(l)[0])
	must(zipped.Write(must(os.ReadFile(storeFiles(l)[0]))))
}

func unzipStore(t *testing.T, fixture string, config server.Config) {
	zipped := must(gzip.NewReader(bytes.NewReader(must(os.ReadFile(fixture)))))
	file := filepath.Join(config.DataDir, "store", zipped.Name)
	if os.Mkdir(filepath.Dir(file), 0o700) != nil || os.WriteFile(file, must(io.ReadAll(zipped)), 0o600) != nil {
		t.Fatal("cannot copy the fixture")
	}
}

// resultsFixture is such a store with a best score of Ada's, her result that the
// hook has not taken, and a room in which Bo's match was running.
const resultsFixture = "testdata/v1-results.db.gz"

func TestResultsAndScoresOfFormat1AreRead(t *testing.T) {
	if config, in := contest(t); *writeStore {
		config.JoinKey = joinKey
		in.down.Store(true)
		withLab(t, config, func(_ *testing.T, l *lab) {
			ada := l.Join(good, member("Ada", 2))
			finish(l, ada)
			_ = ada.Close()
			time.Sleep(time.Second)
			l.Play(l.Join(good, member("Bo", 3)))
			time.Sleep(time.Second)
			zipStore(l, resultsFixture)
		})
	}
	config, in := contest(t)
	config.JoinKey = joinKey
	unzipStore(t, resultsFixture, config)
	withLab(t, config, func(t *testing.T, l *lab) {
		wantScores(l, "", "Ada", "")
		handOver(l)
		time.Sleep(time.Hour)
		l.Restart()
		got := in.want(l, result.Won, result.Stopped)
		if ada, bo := got[0], got[1]; ada.Players[0] != (result.Player{Name: "Ada", Sub: "secret of Ada", Score: 360}) || ada.Ticks != contestTicks || bo.Players[0].Sub != "secret of Bo" {
			t.Errorf("%+v", got)
		}
	})
}

func TestAFileThatNoServerUsesIsDeletedAfterAWeek(t *testing.T) {
	withLab(t, storing(t), func(t *testing.T, l *lab) {
		ada := l.Join(good, inRoom)
		l.Play(ada)
		handOver(l)
		_ = ada.Close()
		other := filepath.Join(l.Config.DataDir, "store", "another-port.db")
		if os.Rename(storeFiles(l)[0], other) != nil || os.Chtimes(other, time.Now(), time.Now()) != nil {
			t.Fatal("cannot rename the store")
		}
		for _, kept := range []bool{true, false} {
			time.Sleep(4 * 24 * time.Hour)
			l.Restart()
			time.Sleep(time.Second)
			handOver(l)
			if _, err := os.Stat(other); (err == nil) != kept {
				t.Errorf("the file should be kept: %v; it gives %v", kept, err)
			}
		}
	})
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
