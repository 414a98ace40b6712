// Package synth mixes notes and noises, and saves them as small WAV files.
package synth

import (
	"encoding/binary"
	"math"
	"math/rand/v2"
)

// Rate is the samples in a second.
const Rate = 16000

// A Wave is one cycle of a tone: its level at a phase from 0 to 1.
type Wave func(phase float64) float64

// The waves. Noise has no pitch.
var (
	Sine   Wave = func(p float64) float64 { return math.Sin(2 * math.Pi * p) }
	Saw    Wave = func(p float64) float64 { return 2*p - 1 }
	Square Wave = func(p float64) float64 { return math.Copysign(0.7, p-0.5) }
	Bell   Wave = func(p float64) float64 { return Sine(p + 0.2*Sine(3*p)) }
	Noise  Wave = func(float64) float64 { return 2*dice.Float64() - 1 }
)

var dice = rand.New(rand.NewPCG(0, 0))

// A Voice is one note or noise. Times are seconds, and pitches Hz.
type Voice struct {
	Wave Wave
	// The pitch glides from Pitch to Pitch × Glide, unless Glide is 0.
	Pitch, Glide float64
	// A filter lets through what is below Bright at first, and below Dull at the end.
	Bright, Dull float64
	// It swells for Attack, and fades until Length. A Decay of 1 is even, and more is sharper.
	Attack, Length, Decay float64
	Gain                  float64
	// Echo is the time between its three echoes, if it has them.
	Echo float64
}

// A Track is a loop: what sounds past its end sounds at its start.
type Track []float64

// New returns silence.
func New(seconds float64) Track {
	dice = rand.New(rand.NewPCG(0, 0)) // so that each file is the same, whichever others are made
	return make(Track, int(seconds*Rate))
}

// Play mixes a voice in.
func (t Track) Play(at float64, v Voice) {
	const over = 4 // steps in a sample, so that sharp waves do not alias
	var phase, low, lower float64
	for i := range int(v.Length * Rate) {
		seconds := float64(i) / Rate
		done := seconds / v.Length
		pitch, pass := v.Pitch, 1.0
		if v.Glide != 0 {
			pitch *= math.Pow(v.Glide, done)
		}
		if v.Bright != 0 {
			pass = 1 - math.Exp(-2*math.Pi*v.Bright*math.Pow(v.Dull/v.Bright, done)/(Rate*over))
		}
		for range over {
			phase = math.Mod(phase+pitch/(Rate*over), 1)
			low += pass * (v.Wave(phase) - low)
			lower += pass * (low - lower)
		}
		level := lower * v.Gain * min(seconds/max(v.Attack, 0.002), 1) * math.Pow(1-done, v.Decay)
		for echo := 0.0; echo == 0 || v.Echo > 0 && echo <= 3; echo++ {
			t[(int((at+echo*v.Echo)*Rate)+i)%len(t)] += level * math.Pow(0.35, echo)
		}
	}
}

// WAV returns the track as loud as it goes, in mono at 8 bits.
func (t Track) WAV() []byte {
	var peak float64
	for _, s := range t {
		peak = max(peak, math.Abs(s))
	}
	n := uint32(len(t)) &^ 1
	b, _ := binary.Append([]byte("RIFF"), binary.LittleEndian, struct {
		Size                 uint32
		Kind                 [8]byte
		FormatSize           uint32
		Format, Channels     uint16
		Rate, BytesPerSecond uint32
		BlockSize, Bits      uint16
		Data                 [4]byte
		DataSize             uint32
	}{36 + n, [8]byte([]byte("WAVEfmt ")), 16, 1, 1, Rate, Rate, 1, 8, [4]byte([]byte("data")), n})
	const drive = 1.6 // rounds the peaks off, which lifts the rest above the noise of 8 bits
	for _, s := range t[:n] {
		b = append(b, byte(math.Round(128+126*math.Tanh(drive*s/peak)/math.Tanh(drive))))
	}
	return b
}

// Note returns the pitch of a MIDI note: 69 is the A at 440 Hz.
func Note(n int) float64 { return 440 * math.Exp2(float64(n-69)/12) }
