package command

import (
	"fmt"
	"reflect"
	"time"

	"github.com/alecthomas/kong"

	"github.com/sortie-engine/sortie/server"
)

// limitFlags has a flag for each field of server.Limits, under the same name.
type limitFlags struct {
	Rooms                 int           `name:"max-rooms" default:"${Rooms}" help:"Rooms on this server."`
	Players               int           `name:"max-players" default:"${Players}" help:"Players on this server."`
	Spectators            int           `name:"max-spectators" default:"${Spectators}" help:"Spectators on this server."`
	ConnectionsPerAddress int           `name:"max-connections-per-address" default:"${ConnectionsPerAddress}" help:"Connections from one address or IPv6 /64, other than QUIC from loopback."`
	HandshakeRate         int           `name:"max-handshake-rate" default:"${HandshakeRate}" help:"Handshakes a second; more must first prove their address."`
	CodeAttempts          int           `name:"max-code-attempts" default:"${CodeAttempts}" help:"Joins by room code a minute from one address, other than QUIC from loopback."`
	Streams               int           `name:"max-streams" default:"${Streams}" help:"Open streams of each kind on a connection."`
	MessageSize           int           `name:"max-message-size" default:"${MessageSize}" help:"Bytes in a client's stream message."`
	MessageRate           int           `name:"max-message-rate" default:"${MessageRate}" help:"Messages a second from a client."`
	NameLength            int           `name:"max-name-length" default:"${NameLength}" help:"Characters in a name."`
	LockstepRate          int           `name:"max-lockstep-rate" default:"${LockstepRate}" help:"Snapshots a second from all lockstep rooms together."`
	HelloTimeout          time.Duration `default:"${HelloTimeout}" help:"Time for a connection to say hello."`
	HTTPTimeout           time.Duration `default:"${HTTPTimeout}" help:"Time for an HTTP request, its answer, or idling."`
	LockstepTimeout       time.Duration `default:"${LockstepTimeout}" help:"Time that a lockstep room waits for its slowest player."`
}

func limitDefaults() kong.Vars {
	vars := kong.Vars{}
	for field, value := range reflect.ValueOf(server.DefaultLimits()).Fields() {
		if field.IsExported() {
			vars[field.Name] = fmt.Sprint(value.Interface())
		}
	}
	return vars
}

func (f limitFlags) limits() (limits server.Limits, err error) {
	to := reflect.ValueOf(&limits).Elem()
	for field, value := range reflect.ValueOf(f).Fields() {
		if value.Int() <= 0 { // to the library 0 means the default, which would surprise here
			return limits, usagef("every limit must be above 0, and %s is %v", field.Name, value.Interface())
		}
		to.FieldByName(field.Name).Set(value)
	}
	return limits, nil
}
