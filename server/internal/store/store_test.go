package store

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	natsserver "github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"go.etcd.io/bbolt"
)

// maxPayload is so small that most entries take several messages.
const maxPayload = 2048

func startNATS(t *testing.T) (*natsserver.Server, Dialer) {
	broker, err := natsserver.NewServer(&natsserver.Options{DontListen: true, JetStream: true, StoreDir: t.TempDir(), NoSigs: true, MaxPayload: maxPayload})
	if err != nil {
		t.Fatal(err)
	}
	broker.Start()
	t.Cleanup(func() { broker.Shutdown(); broker.WaitForShutdown() })
	if !broker.ReadyForConnections(time.Minute) {
		t.Fatal("NATS did not start")
	}
	return broker, func(ctx context.Context, use func(context.Context, *nats.Conn) error) error {
		conn, err := nats.Connect("", nats.InProcessServer(broker), nats.NoReconnect())
		if err != nil {
			return err
		}
		return use(ctx, conn)
	}
}

// eachStore runs a test on each store. open opens the same one again, as a later process would.
func eachStore(t *testing.T, test func(t *testing.T, open func() Store)) {
	run := func(t *testing.T, open func() Store) {
		test(t, func() Store {
			s := open()
			t.Cleanup(func() { _ = s.Close() })
			return s
		})
	}
	t.Run("file", func(t *testing.T) {
		path := filepath.Join(t.TempDir(), "store", "test.db")
		run(t, func() Store { return OpenFile(path) })
	})
	t.Run("memory", func(t *testing.T) {
		s := InMemory()
		run(t, func() Store { return s })
	})
	t.Run("stream", func(t *testing.T) {
		_, dial := startNATS(t)
		run(t, func() Store { return OpenStream(dial, slog.New(slog.DiscardHandler)) })
	})
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestAStoreAgreesWithAMapThroughRandomWritesAndRestarts(t *testing.T) {
	eachStore(t, func(t *testing.T, open func() Store) {
		s, random, ctx := open(), rand.New(rand.NewPCG(1, 2)), t.Context()
		model, revisions := map[string][][]byte{}, map[string]uint64{}
		for round := range 60 {
			var writes []Write
			for _, n := range random.Perm(6)[:1+random.IntN(6)] {
				w := Write{Key: fmt.Sprint("room.game.", n), Label: fmt.Sprintf(`{"round": %d}`, round), Data: make([]byte, random.IntN(3)*random.IntN(2*maxPayload))}
				_, _ = rand.NewChaCha8([32]byte{byte(round), byte(n)}).Read(w.Data)
				if w.After = revisions[w.Key]; model[w.Key] != nil {
					w.Op = []Op{Append, Append, Append, Append, Replace, Delete}[random.IntN(6)]
				}
				writes = append(writes, w)
			}
			for i, result := range s.Write(ctx, writes...) {
				w := writes[i]
				revisions[w.Key] = must(result.Revision, result.Err)
				model[w.Key] = map[Op][][]byte{Replace: {w.Data}, Append: append(model[w.Key], w.Data)}[w.Op]
			}
			if round%10 == 9 {
				_ = s.Close()
				s = open()
			}
			keys := must(s.Keys(ctx, "room."))
			for _, w := range writes {
				head, want := must(s.Head(ctx, w.Key)), model[w.Key]
				if head.Revision != revisions[w.Key] || head.Exists() != (want != nil) || want != nil && (head.Label != w.Label || !slices.Contains(keys, w.Key)) {
					t.Fatalf("round %d: %s has the head %+v, and the keys are %q", round, w.Key, head, keys)
				}
				if got := must(s.Read(ctx, w.Key)); !slices.EqualFunc(got, want, bytes.Equal) {
					t.Fatalf("round %d: %s has %d entries, which are not the %d written", round, w.Key, len(got), len(want))
				}
			}
		}
		if keys := must(s.Keys(ctx, "score.")); len(keys) != 0 {
			t.Errorf("another prefix has the keys %q", keys)
		}

		for key, revision := range revisions {
			if err := s.Write(ctx, Write{Key: key, After: revision, Data: make([]byte, maxPayload)})[0].Err; err != nil {
				t.Fatal(err)
			}
		}
		if n := leftOvers(t, s); n != 0 {
			t.Errorf("%d replaced pieces still take space", n)
		}
	})
}

// leftOvers counts what a store holds beside one entry of maxPayload bytes for each key.
func leftOvers(t *testing.T, s Store) (n int) {
	if m, ok := s.(*memory); ok {
		return len(m.entries) - len(m.heads)
	}
	if f, ok := s.(*file); ok {
		_ = f.db.bolt.View(func(tx *bbolt.Tx) error {
			n = tx.Bucket(batchesBucket).Stats().KeyN
			return nil
		})
		return n
	}
	state := must(s.(*stream).connected().stream.Info(t.Context())).State
	return int(state.Msgs - 2*state.NumSubjects)
}

func TestOfRacingWritesOneWins(t *testing.T) {
	eachStore(t, func(t *testing.T, open func() Store) {
		s := open()
		for _, op := range []Op{Replace, Append, Replace, Delete} {
			after := must(s.Head(t.Context(), "key")).Revision
			var wins, conflicts atomic.Int32
			var racing sync.WaitGroup
			for range 8 {
				racing.Go(func() {
					switch err := s.Write(t.Context(), Write{Key: "key", After: after, Op: op, Data: make([]byte, 3*maxPayload)})[0].Err; {
					case err == nil:
						wins.Add(1)
					case errors.Is(err, ErrConflict):
						conflicts.Add(1)
					}
				})
			}
			if racing.Wait(); wins.Load() != 1 || conflicts.Load() != 7 {
				t.Errorf("op %d: %d won, and %d were told of the conflict", op, wins.Load(), conflicts.Load())
			}
		}
	})
}

func TestABadWriteFailsAlone(t *testing.T) {
	eachStore(t, func(t *testing.T, open func() Store) {
		bad := []Write{{Key: "a.>"}, {Key: "a b"}, {}, {Key: "a", Label: "two\nlines"}, {Key: "b", Label: strings.Repeat("x", MaxLabel+1)}, {Key: "c", Op: Append}}
		for i, result := range open().Write(t.Context(), append(bad, Write{Key: "good"})...) {
			if (result.Err != nil) != (i < len(bad)) {
				t.Errorf("write %d gave %v", i, result.Err)
			}
		}
	})
}

func TestAFileSaysWhyItCannotBeUsedAndIsTriedAgain(t *testing.T) {
	path := filepath.Join(t.TempDir(), "test.db")
	first, second := OpenFile(path), OpenFile(path)
	want := func(text string) {
		t.Helper()
		if _, err := second.Head(t.Context(), "key"); err == nil || !strings.Contains(err.Error(), text) {
			t.Errorf("got %v, want %q", err, text)
		}
	}
	first.Write(t.Context(), Write{Key: "key"})
	want("another process is using it")
	_ = first.(*file).db.bolt.Update(func(tx *bbolt.Tx) error { return tx.Bucket(metaBucket).Put(formatKey, []byte("2")) })
	_ = first.Close()
	want(`it has format "2"`)
	_ = os.WriteFile(path, bytes.Repeat([]byte("junk"), 1<<14), 0o600)
	want("invalid database")
	_ = os.Remove(path)
	must(second.Head(t.Context(), "key"))
	_ = second.Close()
	if _, err := os.Stat(path); err == nil {
		t.Error("an empty store left its file behind")
	}
}

func TestAFullStreamKeepsWhatItHasAndCanBeEmptied(t *testing.T) {
	_, dial := startNATS(t)
	s, ctx := OpenStream(dial, slog.New(slog.DiscardHandler)), t.Context()
	defer s.Close()
	kept := s.Write(ctx, Write{Key: "key", Data: []byte("kept")})[0]
	c := s.(*stream).connected()
	config := c.stream.CachedInfo().Config
	config.MaxMsgs = 3
	must(c.js.UpdateStream(ctx, config))
	if s.Write(ctx, Write{Key: "key", After: kept.Revision, Data: make([]byte, 4*maxPayload)})[0].Err == nil {
		t.Fatal("the stream took more than its limit")
	}
	if entries := must(s.Read(ctx, "key")); len(entries) != 1 || string(entries[0]) != "kept" {
		t.Errorf("half an entry was read: %.20q", entries)
	}
	if err := s.Write(ctx, Write{Key: "key", After: must(s.Head(ctx, "key")).Revision, Op: Delete})[0].Err; err != nil || must(s.Head(ctx, "key")).Exists() {
		t.Errorf("the key was not deleted: %v", err)
	}
}

// These are the messages of format 1, as a release has left them in NATS. Never edit them.
func TestAStreamOfFormat1IsRead(t *testing.T) {
	broker, dial := startNATS(t)
	conn := must(nats.Connect("", nats.InProcessServer(broker)))
	defer conn.Close()
	js, ctx := must(jetstream.New(conn)), t.Context()
	must(js.CreateStream(ctx, jetstream.StreamConfig{
		Name: "SORTIE_STORE", Subjects: []string{"sortie.store.>"}, AllowRollup: true, AllowMsgTTL: true, Metadata: map[string]string{"format": "1"},
	}))
	for _, m := range []struct{ key, op, more, data string }{
		{"room.a", "replace", "", "old"}, {"room.a", "replace", "1", "check"}, {"room.b", "delete", "", ""}, {"room.a", "", "", "point"},
		{"room.a", "append", "1", "cut short"}, {"room.a", "append", "", "journal"},
	} {
		header := nats.Header{"Sortie-Label": {m.data}, "Sortie-Op": {m.op}, "Sortie-More": {m.more}}
		must(js.PublishMsg(ctx, &nats.Msg{Subject: "sortie.store." + m.key, Header: header, Data: []byte(m.data)}))
	}
	s := OpenStream(dial, slog.New(slog.DiscardHandler))
	defer s.Close()
	entries, a, b := must(s.Read(ctx, "room.a")), must(s.Head(ctx, "room.a")), must(s.Head(ctx, "room.b"))
	if fmt.Sprintf("%s", entries) != "[checkpoint journal]" || a != (Head{Revision: 6, Label: "journal"}) || !b.Deleted {
		t.Errorf("the entries are %q, and the heads %+v and %+v", entries, a, b)
	}
}

func FuzzRecords(f *testing.F) {
	f.Add(appendRecord(nil, Write{Key: "key", Label: "label", Data: []byte("data")}))
	f.Fuzz(func(t *testing.T, records []byte) {
		size := 0
		_ = eachRecord(records, func(key, label, data []byte) { size += 3 + len(key) + len(label) + len(data) })
		if size > len(records) {
			t.Errorf("%d bytes came from %d", size, len(records))
		}
	})
}
