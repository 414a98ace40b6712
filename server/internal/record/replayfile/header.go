package replayfile

import (
	"errors"
	"math"
	"strings"
	"time"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/internal/limit"
	"github.com/sortie-engine/sortie/internal/net/pack"
	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/server/game"
)

const (
	maxPlugins  = 1024
	maxSettings = 1 << 14
	maxText     = 1024    // bytes in any one string
	lastSecond  = 1 << 37 // of Unix time, within the year 9999
)

// A Header is all that is needed to make a match's world again.
type Header struct {
	RulesVersion int
	Options      game.Options
	Plugins      []Plugin // in the order of their installation
	Tuning       []Setting
	// Started and Room are zero for a match that no server ran.
	Started time.Time
	Room    string
	// Start has a block of its own.
	Start Start
}

// A Plugin names a plugin beyond the built-in game.
type Plugin struct {
	Name    string
	Version int
}

// A Setting is one tuning value, as a line of TOML would give it.
type Setting struct{ Key, Value string }

// Settings returns every tuning value of the rules. Defaults are among them,
// so that a replay outlives a change of one.
func Settings(rules *game.Rules) (settings []Setting) {
	table := ""
	for line := range strings.Lines(string(rules.Tuning())) {
		line, _, _ = strings.Cut(line, "#")
		if key, value, ok := strings.Cut(line, "="); ok {
			settings = append(settings, Setting{table + "." + strings.TrimSpace(key), strings.TrimSpace(value)})
		} else if name := strings.Trim(line, "[] \n"); name != "" {
			table = name
		}
	}
	return settings
}

func (h *Header) encode() []byte {
	w, o := pack.NewWriter(), &h.Options
	w.Array(13)
	w.Int(int64(h.RulesVersion), int64(o.Seed>>32), int64(uint32(o.Seed)))
	w.String(o.Spawn)
	w.Int(int64(o.Wave))
	w.Bool(o.Invulnerable)
	w.Int(int64(o.FirstTick), int64(o.FirstEntityID))
	w.Array(2 * len(h.Plugins))
	for _, p := range h.Plugins {
		w.String(p.Name)
		w.Int(int64(p.Version))
	}
	w.Array(2 * len(h.Tuning))
	for _, s := range h.Tuning {
		w.String(s.Key, s.Value)
	}
	w.Int(max(h.Started.Unix(), 0))
	w.String(h.Room, o.Choices)
	return w.Bytes()
}

func decodeHeader(payload []byte) (h Header, err error) {
	r, o := pack.NewReader(), &h.Options
	l := r.Open(payload)
	l.Need(12)
	pack.Int(&l, &h.RulesVersion)
	o.Seed = uint64(l.Range(0, math.MaxUint32)) << 32
	o.Seed |= uint64(l.Range(0, math.MaxUint32))
	o.Spawn = proto.Printable(l.String(maxText))
	pack.Int(&l, &o.Wave)
	o.Invulnerable = l.Bool()
	pack.Int(&l, &o.FirstTick)
	pack.Int(&l, &o.FirstEntityID)
	for plugins := l.List(2 * maxPlugins); plugins.Len() > 0; {
		plugins.Need(2)
		p := Plugin{plugins.String(maxText), int(plugins.Range(math.MinInt, math.MaxInt))}
		l.Fail(ecs.CheckName(p.Name))
		h.Plugins = append(h.Plugins, p)
	}
	for settings := l.List(2 * maxSettings); settings.Len() > 0; {
		s := Setting{settings.String(maxText), settings.String(maxText)}
		if !isWord(s.Key, "._-") || !isWord(s.Value, ".+-[], ") {
			l.Fail(errors.New("a tuning value is malformed"))
		}
		h.Tuning = append(h.Tuning, s)
	}
	if started := l.Range(0, lastSecond); started > 0 {
		h.Started = time.Unix(started, 0).UTC()
	}
	h.Room = proto.Printable(l.String(maxText))
	o.Choices = l.String(limit.Choices * (limit.NameLength + limit.TextLength))
	l.End()
	return h, r.Close()
}

// isWord says whether s is made of lower-case letters, digits and the given signs.
func isWord(s, signs string) bool {
	return s != "" && strings.Trim(s, "abcdefghijklmnopqrstuvwxyz0123456789"+signs) == ""
}
