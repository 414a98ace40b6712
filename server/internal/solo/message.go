package solo

// A Message passes between the page and the game. internal/web/page/solo/game.js is the other end.
type Message struct {
	Kind Kind
	// ID is the link's, or the question's.
	ID   int
	Data []byte
}

// A Kind says what a Message is.
type Kind string

// What passes on a link, which is one connection to the room.
const (
	Open     Kind = "open"     // from the page; the game answers it in kind
	Stream   Kind = "stream"   // a reliable message of the protocol
	Datagram Kind = "datagram" // any other
	Close    Kind = "close"    // the seat stays held
	Leave    Kind = "leave"    // from the page: the seat is given up
)

// The page's questions. The game answers each in kind, with the same ID.
const (
	Asset  Kind = "asset"  // the content of the file with this hashed name
	Replay Kind = "replay" // the file of the latest match, or nothing
	Scores Kind = "scores" // the best scores, given those that the page has stored
)

// What the game tells unasked.
const (
	Ready Kind = "ready" // it has started; Data is a resumed seat in JSON, or null
	Panic Kind = "panic" // a report for the game's author
)

// What the game asks the page to store. internal/web/page/solo/saved.js does it.
const (
	Checkpoint Kind = "checkpoint" // keep this alone
	Journal    Kind = "journal"    // keep this too
	Forget     Kind = "forget"     // keep nothing
)
