package main

import "github.com/sortie-engine/sortie/examples/campaign/looks/studio/synth"

type voice = synth.Voice

func playSounds() {
	together("shot", voice{Wave: synth.Square, Pitch: 900, Glide: 0.3, Bright: 4000, Dull: 1200, Length: 0.08, Decay: 1.5, Gain: 1})
	together("splat",
		voice{Wave: synth.Noise, Bright: 2600, Dull: 300, Length: 0.14, Decay: 1.5, Gain: 3},
		voice{Wave: synth.Sine, Pitch: 380, Glide: 0.25, Length: 0.1, Decay: 1, Gain: 0.6})
	together("whoosh", voice{Wave: synth.Noise, Bright: 500, Dull: 5000, Attack: 0.06, Length: 0.26, Decay: 1, Gain: 3})
	together("roar",
		voice{Wave: synth.Noise, Bright: 1500, Dull: 150, Attack: 0.15, Length: 1.5, Decay: 0.8, Gain: 3},
		voice{Wave: synth.Saw, Pitch: 96, Glide: 0.5, Bright: 1800, Dull: 300, Attack: 0.1, Length: 1.5, Decay: 0.7, Gain: 1},
		voice{Wave: synth.Saw, Pitch: 107, Glide: 0.55, Bright: 1800, Dull: 300, Attack: 0.1, Length: 1.5, Decay: 0.7, Gain: 1})
	pulse()
}

// together mixes voices, of which the first is the longest.
func together(name string, voices ...voice) {
	t := synth.New(voices[0].Length)
	for _, v := range voices {
		t.Play(0, v)
	}
	write(name+".wav", t.WAV())
}

// pulse is eight bars of drums and a running bass, with a bell above them.
func pulse() {
	const sixteenth = 15.0 / 132
	roots, riff, bells := [8]int{38, 38, 39, 38, 41, 39, 38, 36}, [8]int{0, 0, 12, 0, 0, 7, 0, 10}, [5]int{24, 31, 27, 36, 34}
	t := synth.New(128 * sixteenth)
	for i := range 128 {
		at, root := float64(i)*sixteenth, roots[i/16]
		t.Play(at, voice{Wave: synth.Saw, Pitch: synth.Note(root + riff[i%8]), Bright: 1400, Dull: 200, Length: 0.13, Decay: 0.8, Gain: 0.6})
		switch i % 4 {
		case 0:
			t.Play(at, voice{Wave: synth.Sine, Pitch: 140, Glide: 0.25, Length: 0.18, Decay: 1.5, Gain: 1})
		case 2:
			t.Play(at, voice{Wave: synth.Noise, Bright: 7000, Dull: 5000, Length: 0.04, Decay: 2, Gain: 0.4})
		}
		if i%16%6 == 0 && i >= 64 {
			t.Play(at, voice{Wave: synth.Bell, Pitch: synth.Note(root + bells[i%5]), Length: 0.4, Decay: 2, Gain: 0.22, Echo: 3 * sixteenth})
		}
	}
	write("pulse.wav", t.WAV())
}
