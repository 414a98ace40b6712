package main

import (
	"strings"

	"github.com/sortie-engine/sortie/examples/campaign/looks/studio/synth"
	"github.com/sortie-engine/sortie/examples/lantern/looks"
)

type voice = synth.Voice

func playSounds() {
	sound("flutter", 0, voice{Wave: synth.Noise, Bright: 5000, Dull: 1200, Length: 0.06, Decay: 2, Gain: 1})
	sound("tap", 0, voice{Wave: synth.Sine, Pitch: 520, Glide: 0.6, Length: 0.04, Decay: 2, Gain: 1})
	sound("graze", 0, voice{Wave: synth.Noise, Length: 0.05, Decay: 3, Gain: 0.5}, bell(103, 0.07))
	sound("chime", 0.04, bell(88, 0.12), bell(93, 0.16))
	sound("puff", 0, voice{Wave: synth.Noise, Bright: 3000, Dull: 200, Length: 0.28, Decay: 1.5, Gain: 3}, bell(64, 0.2))
	sound("silk", 0, voice{Wave: synth.Bell, Pitch: 500, Glide: 3, Attack: 0.1, Length: 0.45, Decay: 1.5, Gain: 1})
	sound("gong", 0, bell(38, 2), bell(45, 1.6), bell(51, 1.1), voice{Wave: synth.Noise, Bright: 4000, Dull: 100, Length: 1.4, Decay: 2, Gain: 3})
	sound("bonus", 0.09, bell(69, 0.5), bell(72, 0.5), bell(76, 0.5), bell(81, 0.6), bell(84, 0.7), bell(88, 1))
}

func bell(note int, length float64) voice {
	return voice{Wave: synth.Bell, Pitch: synth.Note(note), Length: length, Decay: 2.5, Gain: 0.7}
}

// sound plays voices, each a step after the last.
func sound(name string, step float64, voices ...voice) {
	write("assets/"+name+".wav", func() []byte {
		var length float64
		for i, v := range voices {
			length = max(length, step*float64(i)+v.Length)
		}
		t := synth.New(length)
		for i, v := range voices {
			t.Play(step*float64(i), v)
		}
		return t.WAV()
	})
}

// A song is eight bars for a flute, a harp and two drums, on a scale of five notes.
type song struct {
	tempo float64 // beats in a minute
	scale [5]int  // in MIDI notes
	roots [8]int  // the step on which each bar's harp begins
	// These have a character for each eighth: a step in base 36, '-' to hold it or '.' to
	// rest. For the drums, o is the large one and x the wood block.
	harp, drums, tune string
}

func playMusic() {
	write(looks.RiverTheme.File, song{
		tempo: 108, scale: [5]int{57, 60, 62, 64, 67}, roots: [8]int{0, 0, 1, 2, 0, 3, 2, 0}, harp: "03535753", drums: "o..x.ox.",
		tune: "5--78-7- 5-43--.. 6--8a-98 7---..78 a--98-7- 8-75-43- 4-5-7-64 5-----..",
	}.play)
	write(looks.MothTheme.File, song{
		tempo: 156, scale: [5]int{52, 53, 57, 59, 60}, roots: [8]int{0, 0, 1, 1, 2, 1, 3, 0}, harp: "05356535", drums: "o.xooxox",
		tune: "a-.a-bcb a-8-7-8- b-.b-cdc b-9-7--- c-.c-ded c-b-9-b- d-cb-98- a-----89",
	}.play)
}

func (s song) pitch(step, octaves int) float64 {
	return synth.Note(s.scale[step%5] + 12*(step/5+octaves))
}

func (s song) play() []byte {
	const steps = "0123456789abcdef"
	eighth, tune := 30/s.tempo, strings.ReplaceAll(s.tune, " ", "")
	t := synth.New(64 * eighth)
	for i := range 64 {
		at, root := float64(i)*eighth, s.roots[i/8]
		pluck := s.pitch(root+strings.IndexByte(steps, s.harp[i%8]), 0)
		t.Play(at, voice{Wave: synth.Saw, Pitch: pluck, Bright: 3200, Dull: 250, Length: 3 * eighth, Decay: 3, Gain: 0.35, Echo: 1.5 * eighth})
		if i%4 == 0 {
			t.Play(at, voice{Wave: synth.Saw, Pitch: s.pitch(root, -1), Bright: 500, Dull: 150, Length: 4 * eighth, Decay: 0.8, Gain: 0.45})
		}
		switch s.drums[i%8] {
		case 'o':
			t.Play(at, voice{Wave: synth.Sine, Pitch: 110, Glide: 0.45, Length: 0.25, Decay: 2, Gain: 0.7})
		case 'x':
			t.Play(at, voice{Wave: synth.Sine, Pitch: 1150, Glide: 0.9, Length: 0.05, Decay: 3, Gain: 0.25})
		}
		if step := strings.IndexByte(steps, tune[i]); step >= 0 {
			held := len(tune[i:]) - len(strings.TrimLeft(tune[i+1:], "-"))
			t.Play(at, voice{Wave: synth.Square, Pitch: s.pitch(step, 0), Bright: 1100, Dull: 800, Attack: 0.05, Length: 1.1 * float64(held) * eighth, Decay: 0.5, Gain: 0.5, Echo: 3 * eighth})
		}
	}
	return t.WAV()
}
