package wire

// A Reason is a server's reason for refusing or ending a connection. Later
// servers may give others.
type Reason string

// The reasons.
const (
	ReasonVersion    Reason = "version"     // no protocol version in common
	ReasonMalformed  Reason = "malformed"   // a message broke the protocol
	ReasonTooLarge   Reason = "too-large"   // a message was over the limit
	ReasonFlood      Reason = "flood"       // too many messages for too long
	ReasonTimeout    Reason = "timeout"     // no hello in time, or silent until the seat was given up
	ReasonSlow       Reason = "slow"        // the client does not read its stream
	ReasonBadName    Reason = "bad-name"    // not a valid name
	ReasonBadRoom    Reason = "bad-room"    // not a valid room code
	ReasonRoomFull   Reason = "room-full"   // no seat, or no place for a spectator
	ReasonServerFull Reason = "server-full" // no place for a player or a room
	ReasonNoRoom     Reason = "no-room"     // nothing to watch, or the last player left
	ReasonTooMany    Reason = "too-many"    // too many connections or room codes from this address
	ReasonToken      Reason = "token"       // the join token is missing, wrong or expired
	ReasonLockstep   Reason = "lockstep"    // lockstep is off, or the room is of the other sort
	ReasonResume     Reason = "resume"      // the seat is no longer held
	ReasonReplaced   Reason = "replaced"    // the seat was resumed on another connection
	ReasonTryAgain   Reason = "try-again"   // the room directory is unreachable
	ReasonDraining   Reason = "draining"    // the server is stopping
	ReasonCrash      Reason = "crash"       // the room's game failed
)
