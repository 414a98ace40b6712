package replay_test

import (
	"bytes"
	"context"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode"

	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/server/internal/record/recordtest"
	"github.com/sortie-engine/sortie/server/internal/record/replayfile"
	"github.com/sortie-engine/sortie/server/replay"
)

// streamed plays as a server writes: a block every half second.
func (m *match) streamed(seconds int) (file []byte, headerSize int) {
	var f replayfile.Framer
	file = f.Start(nil, m.Header())
	headerSize = len(file)
	for half := 2 * seconds; half > 0; half-- {
		if m.play(30); half == 1 {
			m.End()
		}
		records, _, _ := m.Take()
		file = f.Block(file, records)
	}
	return file, headerSize
}

// framed gives records a sound header and frame, as no damage would.
func framed(records []byte) []byte {
	var f replayfile.Framer
	return f.Block(f.Start(nil, &replayfile.Header{RulesVersion: game.RulesVersion}), records)
}

func TestTenMinutesOfFourPlayersFitIn100KB(t *testing.T) {
	file, _ := newMatch(game.Options{Seed: 1, Invulnerable: true}, "").join(4).streamed(600)
	t.Logf("%d bytes", len(file))
	if result := verify(t, read(t, file)); len(file) > 100_000 || result.Ticks != 36_000 {
		t.Errorf("%d ticks take %d bytes", result.Ticks, len(file))
	}
}

func TestFileThatIsCutAnywherePlaysUpToThere(t *testing.T) {
	file, headerSize := newMatch(game.Options{}, "").join(2).streamed(3)
	var lengths []int
	for size := range len(file) {
		r, err := replay.Read(bytes.NewReader(file[:size]))
		if (err != nil) != (size < headerSize) || err == nil && !r.Info().EndsEarly {
			t.Fatalf("cut to %d bytes: %v", size, err)
		}
		if err == nil && !slices.Contains(lengths, r.Info().Ticks) {
			lengths = append(lengths, verify(t, r).Ticks)
		}
	}
	if want := []int{0, 30, 60, 90, 120, 150}; !slices.Equal(lengths, want) {
		t.Errorf("it played for %v ticks, want %v", lengths, want)
	}
	if !read(t, append(file[:headerSize:headerSize], make([]byte, 4096)...)).Info().EndsEarly {
		t.Error("zeros after a power cut do not end it early")
	}
}

func TestEveryFlippedBitIsNoticed(t *testing.T) {
	file, headerSize := newMatch(game.Options{}, "").join(2).streamed(2)
	for i := range file {
		for bit := range 8 {
			if 40 < i && i < headerSize-8 && bit != i%8 {
				continue // the header is long, and all alike to its checksum
			}
			damaged := bytes.Clone(file)
			damaged[i] ^= 1 << bit
			if _, err := replay.Read(bytes.NewReader(damaged)); err == nil {
				t.Fatalf("bit %d of byte %d of %d passes", bit, i, len(file))
			}
		}
	}
}

type endless byte

func (e endless) Read(b []byte) (int, error) {
	for i := range b {
		b[i] = byte(e)
	}
	return len(b), nil
}

func TestBadFilesAreRefusedWithTheCause(t *testing.T) {
	records := func(b ...byte) io.Reader { return bytes.NewReader(framed(b)) }
	header := func(h replayfile.Header) io.Reader { return bytes.NewReader(new(replayfile.Framer).Start(nil, &h)) }
	second := []byte{0xc0, 0x07, 1, 8, 0, 0, 0, 0, 0, 0, 0, 0} // 60 ticks, and a hash
	for _, c := range []struct {
		want string
		file io.Reader
	}{
		{"not a Sortie replay", strings.NewReader("")},
		{"not a Sortie replay", endless('x')},
		{"not a Sortie replay", strings.NewReader("\x89SORTIE\r\n\x01\x00")},
		{"format 4, and this program reads up to 3", strings.NewReader("\x89SORTIE\n\x04\x00")},
		{"limit of 64 MiB", io.MultiReader(records(), endless(1))},
		{"limit of 24 hours", records(bytes.Repeat(second, 24*60*60+1)...)},
		{"tuning value is malformed", header(replayfile.Header{Tuning: []replayfile.Setting{{Key: "a", Value: "1\nb = 2"}}})},
		{"header is damaged", header(replayfile.Header{Plugins: []replayfile.Plugin{{Name: "\x1b[2J"}}})},
		{"no state hash", records(0xc0, 0x07, 0, 0, 0x10, 0, 0)},
		{"malformed", records(0xf0, 0xff, 0xff, 0xff, 0x7f, 0, 0)}, // a wait of years
		{"malformed", records(0, 3, 0xff, 0xff, 0xff, 0xff, 0x07)}, // a name of 2 GiB
		{"no input of type 15", records(15, 1, 0)},
		{"follows its end", records(0, 4, 0, 1, 1, 0)},
	} {
		if _, err := replay.Read(c.file); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

func TestUnknownNotesArePassedOver(t *testing.T) {
	if result := verify(t, read(t, framed([]byte{0x30, 200, 2, 'h', 'i', 0x10, 4, 0}))); result.Ticks != 4 {
		t.Errorf("%d ticks", result.Ticks)
	}
}

func TestInputThatCannotBeAppliedIsAMismatch(t *testing.T) {
	_, err := read(t, framed([]byte{1, 200, 0})).Verify(t.Context())
	if e, ok := errors.AsType[*replay.MismatchError](err); !ok || !strings.Contains(e.Error(), "player 200") {
		t.Errorf("got %v", err)
	}
}

// FuzzRead reads its input as a file, and as records behind sound checksums.
func FuzzRead(f *testing.F) {
	m := newMatch(game.Options{}, "").join(2)
	m.Name(1, "Ada\x1b")
	for range 20 {
		m.meddle()
		m.play(4)
	}
	f.Add(m.file())
	_ = m.Rewind()
	records, _, _ := m.Take()
	f.Add(records)
	f.Add(must(recordtest.File(must(replayfile.Resume(m.World, nil, 0)))))
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, file := range [][]byte{data, framed(data)} {
			r, err := replay.Read(bytes.NewReader(file))
			if err != nil {
				continue
			}
			info := r.Info()
			text := info.Room + info.CrashedIn + info.Options.Spawn
			for _, p := range info.Players {
				text += p.Name
			}
			if strings.ContainsFunc(text, unicode.IsControl) || info.Ticks > 5*len(file) {
				t.Errorf("%d bytes give %+v", len(file), info)
			}
			ctx, cancel := context.WithTimeout(t.Context(), time.Second)
			result, err := r.Verify(ctx)
			cancel()
			if _, crashed := errors.AsType[*replay.CrashError](err); crashed || err == nil && result.Ticks != info.Ticks {
				t.Errorf("%d of %d ticks: %v", result.Ticks, info.Ticks, err)
			}
		}
	})
}
