package main

import "github.com/sortie-engine/sortie/examples/campaign/looks/studio/synth"

type voice = synth.Voice

func playSounds() {
	together("bolt", zap(synth.Square, 1100, 0.25, 0.1))
	together("pellet", zap(synth.Saw, 620, 0.3, 0.11), rumble(5000, 900, 0.07))
	together("laser", zap(synth.Bell, 2300, 0.3, 0.12))
	together("rocket", zap(synth.Saw, 130, 3, 0.25), rumble(700, 4000, 0.3))
	together("surge", zap(synth.Saw, 900, 0.08, 0.5), zap(synth.Sine, 200, 0.25, 0.45), rumble(5000, 400, 0.5))
	together("lance", voice{Wave: synth.Saw, Pitch: 90, Glide: 7, Bright: 400, Dull: 4000, Attack: 0.8, Length: 1, Decay: 0.2, Gain: 1})
	together("hit", zap(synth.Square, 340, 0.5, 0.045), rumble(6000, 2000, 0.03))
	together("pop", zap(synth.Sine, 210, 0.2, 0.2), rumble(4500, 250, 0.35))
	together("boom", zap(synth.Sine, 130, 0.2, 0.6), rumble(3200, 110, 0.9))
	together("blast", zap(synth.Sine, 100, 0.22, 1.6), zap(synth.Saw, 700, 0.04, 0.7), rumble(3800, 60, 2.2))
	together("hurt", zap(synth.Saw, 260, 0.25, 0.28), zap(synth.Square, 275, 0.25, 0.28), rumble(2000, 300, 0.2))

	siren := voice{Wave: synth.Saw, Glide: 1.5, Bright: 900, Dull: 2600, Attack: 0.05, Length: 0.6, Decay: 0.3, Gain: 1}
	inTurn("alarm", siren, 0.7, 64, 64, 64)
	chime := voice{Wave: synth.Bell, Length: 0.22, Decay: 2, Gain: 1}
	inTurn("pickup", chime, 0.055, 76, 80, 83, 88)
	brass := voice{Wave: synth.Saw, Bright: 3500, Dull: 700, Attack: 0.02, Length: 0.9, Decay: 2, Gain: 1, Echo: 0.21}
	inTurn("victory", brass, 0.14, 60, 64, 67, 72, 0, 67, 72, 0, 76, 0, 74, 76, 79, 0, 0, 84)
}

// zap is a tone that glides and fades.
func zap(wave synth.Wave, pitch, glide, length float64) voice {
	return voice{Wave: wave, Pitch: pitch, Glide: glide, Bright: 5000, Dull: 1500, Length: length, Decay: 1.5, Gain: 0.6}
}

// rumble is noise through a filter that moves.
func rumble(bright, dull, length float64) voice {
	return voice{Wave: synth.Noise, Bright: bright, Dull: dull, Length: length, Decay: 1.2, Gain: 3}
}

func together(name string, voices ...voice) {
	write("assets/"+name+".wav", func() []byte {
		var length float64
		for _, v := range voices {
			length = max(length, v.Length)
		}
		t := synth.New(length)
		for _, v := range voices {
			t.Play(0, v)
		}
		return t.WAV()
	})
}

// inTurn plays MIDI notes a step apart. 0 is a rest.
func inTurn(name string, v voice, step float64, notes ...int) {
	write("assets/"+name+".wav", func() []byte {
		t := synth.New(step*float64(len(notes)-1) + v.Length + 3*v.Echo)
		for i, note := range notes {
			if note != 0 {
				v.Pitch = synth.Note(note)
				t.Play(step*float64(i), v)
			}
		}
		return t.WAV()
	})
}
