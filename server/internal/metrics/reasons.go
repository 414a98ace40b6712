package metrics

import "github.com/sortie-engine/sortie/net/wire"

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
