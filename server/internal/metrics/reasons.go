package metrics

import "github.com/sortie-engine/sortie/net/wire"

// A Drop is a reason for dropping a message.
type Drop string

// The reasons for dropping a message.
const (
	DropMalformed  Drop = "malformed"
	DropTooLarge   Drop = "too-large"
	DropRate       Drop = "rate"
	DropUnknown    Drop = "unknown"    // of a type that this server does not take there
	DropDenied     Drop = "denied"     // a request that its sender may not make
	DropBacklog    Drop = "backlog"    // a key change with too many behind it
	DropSuperseded Drop = "superseded" // a snapshot that a slow connection skipped
)

var drops = []Drop{DropMalformed, DropTooLarge, DropRate, DropUnknown, DropDenied, DropBacklog, DropSuperseded}

// Drop counts a dropped message.
func (m *Metrics) Drop(reason Drop) { m.drops.WithLabelValues(string(reason)).Inc() }

// Reasons for refusing that are given before there is a stream to say bye on.
const (
	RefuseHandshake wire.Reason = "handshake-rate"
	RefuseQueue     wire.Reason = "handshake-queue"
	RefuseOrigin    wire.Reason = "origin"
	RefuseStreams   wire.Reason = "streams"
	RefuseHTTP      wire.Reason = "http-timeout"
)

var refusals = []wire.Reason{
	RefuseHandshake, RefuseQueue, RefuseOrigin, RefuseStreams, RefuseHTTP,
	wire.ReasonVersion, wire.ReasonMalformed, wire.ReasonTooLarge, wire.ReasonFlood, wire.ReasonTimeout,
	wire.ReasonSlow, wire.ReasonBadName, wire.ReasonBadRoom, wire.ReasonRoomFull, wire.ReasonServerFull,
	wire.ReasonNoRoom, wire.ReasonTooMany, wire.ReasonToken, wire.ReasonLockstep, wire.ReasonResume,
	wire.ReasonReplaced, wire.ReasonTryAgain, wire.ReasonDraining, wire.ReasonCrash,
}

// Refuse counts a refusal.
func (m *Metrics) Refuse(reason wire.Reason) { m.refusals.WithLabelValues(string(reason)).Inc() }
