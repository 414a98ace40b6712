// Package result says how a match ended. A server gives results to the hook in
// its Config, and posts them in JSON to the address of --results-url, where a
// back end that is written in Go can decode them into these types.
package result

import "time"

// A Result is the one record of a match that has ended. A match that goes on in
// another process, after a deploy or a crash, has not ended.
type Result struct {
	// ID is the match's, in every process that ran it. A result can be delivered
	// more than once, so drop any whose ID you have seen.
	ID string `json:"id"`
	// Game is the Name of the game's Design.
	Game string `json:"game"`
	// Room is the code of the room. It lets anyone join, so do not publish it.
	Room string `json:"room"`
	// Choices has the value of each choice.Option, by its name.
	Choices map[string]string `json:"choices,omitempty"`
	Outcome Outcome           `json:"outcome"`
	// Stage is the number of the last stage or wave that began.
	Stage int `json:"stage"`
	// Score is the sum of all players' scores.
	Score int `json:"score"`
	// Players has those who were seated at the end and the best 64 of those who
	// left, with the highest score first. One who left and joined again is there twice.
	Players []Player `json:"players"`
	// Started and Ended are in UTC, to the second.
	Started time.Time `json:"started"`
	Ended   time.Time `json:"ended"`
	// Ticks is how long the match was played, without pauses, at 60 ticks a second.
	Ticks int `json:"ticks"`
	// Replay names the match's file in the folder "replays" of the server that
	// ended it. It is empty unless that server records matches.
	Replay string `json:"replay,omitempty"`
	// Node is the advertised address of that server, if it is a node of a cluster.
	Node string `json:"node,omitempty"`
	// Unranked lists what made the match unlike an ordinary one, and so keeps it out
	// of the best scores. It is empty for a fair match. The words are:
	//
	//	invulnerable, spawn, seed   the server was started with that flag
	//	stage                       the match began at a later stage or wave
	//	slow                        some of it was played below normal speed
	//	lockstep                    agents played it at their own pace
	//	develop                     the server had a developer's tools, or added latency or loss
	Unranked []string `json:"unranked,omitempty"`

	_ struct{}
}

// A Player is one player's part in a match.
type Player struct {
	Name string `json:"name"`
	// Sub is the claim sub of their join token, or empty. Other players never see it.
	Sub   string `json:"sub,omitempty"`
	Score int    `json:"score"`
	// Left says that they gave up their seat before the end.
	Left bool `json:"left,omitempty"`

	_ struct{}
}

// An Outcome is how a match ended.
type Outcome string

// The outcomes. Later releases may add others.
const (
	Won  Outcome = "won"
	Lost Outcome = "lost"
	// Stopped means that its last player left, that its server stopped without
	// handing it over, or that nobody came back to it after a deploy or a crash.
	Stopped Outcome = "stopped"
	// Crashed means that one of the game's systems panicked or hung.
	Crashed Outcome = "crashed"
)
