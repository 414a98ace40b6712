package wire

import "github.com/sortie-engine/sortie/ecs/fixed"

// A Readout describes something that players are shown beside the things on the
// field: a gauge, a banner, a backdrop, music or a map. Each is a kind, and a
// view has a Reading of those that are current.
type Readout struct {
	Form Form
	// Text is a gauge's label, or a banner's headline.
	Text string
	// Detail is a banner's second line, or how a gauge's number is written. In
	// both, and in a banner's Text, "{}" stands for the number.
	Detail string
	// Color is 0xRRGGBB, or 0 for the client's choice. It lies behind a backdrop.
	Color uint32
	// Decimals is how many of the number's digits follow the point.
	Decimals int
	// Words are shown in place of the numbers 0, 1 and so on.
	Words []string
	// Texts say what each card of an offer does, and the Words are their titles.
	Texts []string
	// Refusal is 1 + the index of the offer's card that says no, or 0.
	Refusal int
	// HideAtZero hides a gauge while its number is 0.
	HideAtZero bool
	// Tally shows a gauge with the scores when the match has ended, and not in play.
	Tally bool
	// Default makes a backdrop or music current while no other is.
	Default bool
	// Planes are a backdrop's pictures, the farthest first.
	Planes []Plane
	// File and Volume are the music's. With no File it is silence.
	File   string
	Volume fixed.Ratio
	// Map is that of FormMap.
	Map *Map
}

// A Form is how a readout is shown.
type Form uint8

// The forms. Pass over one that you do not know.
const (
	FormNumber Form = iota // the first four are gauges
	FormBar
	FormPips
	FormClock
	FormBanner
	FormBackdrop
	FormMusic
	FormView // its Number and Max are the x and y of the view's top-left corner, in pixels
	FormMap  // solid terrain: see Map
)

// The forms of questions, which Readings.Options and Readings.Offers decode.
const (
	FormOption Form = 16 + iota // its Max indexes the Words for this match, and its Number for the next
	FormOffer                   // its Number is a hand (see CardBits), and its Max the seconds left
)

// A Plane is one picture of a backdrop, repeated from side to side.
type Plane struct {
	// Image names a picture among the game's assets.
	Image string
	// Speed is how fast it scrolls backwards.
	Speed fixed.Speed
	// Top and Height place it on the field. With no Height it reaches the bottom.
	// It keeps its proportions. In a game that flies up or down the picture repeats
	// from top to bottom, and these two are its left edge and its width.
	Top, Height fixed.Length
	// Parallax is for a game with a View, in which a plane repeats both ways. It is
	// the share of the camera's movement that it shows: all if zero, as the ground does.
	Parallax fixed.Ratio
}
