package main

import (
	"strings"

	"github.com/sortie-engine/sortie/examples/campaign/looks"
	"github.com/sortie-engine/sortie/examples/campaign/looks/studio/synth"
)

// A song is eight bars played twice: with arpeggios, and then with the tune too.
// Notes are steps of its scale, from 0.
type song struct {
	tempo float64 // beats in a minute
	key   int     // the MIDI note of step 0
	scale [7]int
	roots [8]int // of each bar's chord
	// These have a character for each sixteenth of a bar: a digit is a step above
	// the root, and for the drums k is the kick, s the snare and h the hi-hat.
	bass, arpeggio, drums string
	// The tune has a character for each eighth: a step in base 36, '-' to hold it or '.' to rest.
	tune string
	lead synth.Wave
}

var (
	minor    = [7]int{0, 2, 3, 5, 7, 8, 10}
	dorian   = [7]int{0, 2, 3, 5, 7, 9, 10}
	phrygian = [7]int{0, 1, 3, 5, 7, 8, 10}
	harmonic = [7]int{0, 2, 3, 5, 7, 8, 11}
)

func playMusic() {
	write(looks.OrbitTheme.File, song{
		tempo: 140, key: 57, scale: minor, roots: [8]int{0, 0, -2, -1, 0, 2, -2, -1}, lead: synth.Saw,
		bass: "0.070.070.070.74", arpeggio: "0247424702474247", drums: "k.h.s.h.k.hks.hh",
		tune: "4--7-89- 8-7-4--- 5--7-9c- a-8-6--- 4--7-89- b--9-6-9 c--b-9-7 8---6-8-",
	}.play)
	write(looks.CavesTheme.File, song{
		tempo: 116, key: 50, scale: dorian, roots: [8]int{0, 0, 3, 3, 2, -1, 0, 4}, lead: synth.Bell,
		bass: "0..0..4.0..7..4.", arpeggio: "7.4.9.4.8.4.7.24", drums: "k..h..s.h.k.h.sh",
		tune: "b---9-7- 8-9-b--- c---a-7- a---..ab d---b-9- a-8-6-8- 9--8-7-- 8---b---",
	}.play)
	write(looks.CoreTheme.File, song{
		tempo: 150, key: 52, scale: phrygian, roots: [8]int{0, 0, 1, 0, -2, -1, 1, 0}, lead: synth.Square,
		bass: "00.000.700.0007.", arpeggio: "0.470.470.47.742", drums: "k.hhs.hkk.hhs.hs",
		tune: "7-7-89b- 9-87-4-- 8-8-ac-a b---7--- 9-9-c-e- d-a-8-a- c-a-8-a8 7-----..",
	}.play)
	write(looks.BossTheme.File, song{
		tempo: 168, key: 48, scale: harmonic, roots: [8]int{0, 0, -2, -3, 0, 3, -2, -3}, lead: synth.Saw,
		bass: "0070007000700747", arpeggio: "7420742074207424", drums: "khhkshkhkhhkshss",
		tune: "e-.e-db- 9-b-e--- c-.c-b9- b-d-b-8- e-.e-fg- h-e-c-e- g-e-c-9- b-d-f-d-",
	}.play)
}

// pitch returns that of a step of the scale, some octaves up.
func (s song) pitch(step, octaves int) float64 {
	step += 7 * (octaves + 4) // so that it is not negative
	return synth.Note(s.key + 12*(step/7-4) + s.scale[step%7])
}

func (s song) play() []byte {
	sixteenth := 15 / s.tempo
	t := synth.New(256 * sixteenth)
	for i := range 256 {
		at, root, beat := float64(i)*sixteenth, s.roots[i/16%8], i%16
		if c := s.bass[beat]; c != '.' {
			t.Play(at, voice{Wave: synth.Saw, Pitch: s.pitch(root+int(c-'0'), -1), Bright: 1300, Dull: 180, Length: 1.7 * sixteenth, Decay: 0.7, Gain: 0.6})
		}
		if c := s.arpeggio[beat]; c != '.' {
			t.Play(at, voice{Wave: synth.Square, Pitch: s.pitch(root+int(c-'0'), 1), Bright: 3000, Dull: 500, Length: 1.5 * sixteenth, Decay: 2, Gain: 0.24, Echo: 3 * sixteenth})
		}
		for step := 0; beat == 0 && step <= 4; step += 2 {
			for _, detune := range []float64{0.996, 1.004} {
				t.Play(at, voice{Wave: synth.Saw, Pitch: s.pitch(root+step, 0) * detune, Bright: 600, Dull: 1400, Attack: 0.3, Length: 18 * sixteenth, Decay: 0.4, Gain: 0.07})
			}
		}
		drum(t, at, s.drums[beat])
	}

	tune := strings.ReplaceAll(s.tune, " ", "")
	for i, c := range tune {
		step := strings.IndexRune("0123456789abcdefghij", c)
		if step < 0 {
			continue
		}
		eighths := len(tune[i:]) - len(strings.TrimLeft(tune[i+1:], "-"))
		for _, detune := range []float64{0.998, 1.003} {
			t.Play(float64(128+2*i)*sixteenth, voice{
				Wave: s.lead, Pitch: s.pitch(step, 0) * detune, Bright: 3600, Dull: 1500,
				Attack: 0.012, Length: 2.1 * float64(eighths) * sixteenth, Decay: 0.5, Gain: 0.25, Echo: 3 * sixteenth,
			})
		}
	}
	return t.WAV()
}

func drum(t synth.Track, at float64, which byte) {
	switch which {
	case 'k':
		t.Play(at, voice{Wave: synth.Sine, Pitch: 150, Glide: 0.22, Length: 0.17, Decay: 1.2, Gain: 0.9})
	case 's':
		t.Play(at, voice{Wave: synth.Noise, Bright: 6000, Dull: 2500, Length: 0.16, Decay: 2, Gain: 1.3})
		t.Play(at, voice{Wave: synth.Sine, Pitch: 220, Glide: 0.6, Length: 0.09, Decay: 2, Gain: 0.4})
	case 'h':
		t.Play(at, voice{Wave: synth.Noise, Length: 0.035, Decay: 3, Gain: 0.17})
	}
}
