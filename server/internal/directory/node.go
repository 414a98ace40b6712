package directory

import (
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"regexp"
	"strconv"
	"strings"
)

// A Node is what one server tells the others about itself.
type Node struct {
	// ID is new at each start, so a restarted node inherits no claims. The
	// directory sets it.
	ID string `json:"-"`
	// Restoring is set by the directory while the node writes its claims again.
	Restoring bool `json:"restoring"`
	// Game is set by the directory, from its Options.
	Game string `json:"game"`
	// Address is the HOST:PORT at which players reach it.
	Address string `json:"address"`
	// Pin is that of its certificate, or empty if a CA vouches for that.
	Pin string `json:"pin"`

	Draining   bool `json:"draining"`
	NoLockstep bool `json:"no_lockstep"`

	Players    Count `json:"players"`
	Spectators Count `json:"spectators"`
	Rooms      Count `json:"rooms"`
	// Seats is how many players a new room takes.
	Seats int `json:"seats"`
	// Joins is how many players it has seated since it started.
	Joins int `json:"joins"`

	RealTime Offer `json:"real_time"`
	Lockstep Offer `json:"lockstep"`

	// Load is in percent of what the node should take, or 0 if its players are too few to matter.
	Load int `json:"load"`
	// Overloaded is true while it opens no room because of its load.
	Overloaded bool `json:"overloaded"`
	// Misses holds the ids of up to MaxMisses nodes that it cannot reach, with spaces between.
	Misses string `json:"misses"`
	// Unreachable is true while most of the others miss it.
	Unreachable bool  `json:"unreachable"`
	Setup       Setup `json:"setup"`
}

// MaxMisses keeps a node's description within the size of a value.
const MaxMisses = 128

// MissedByMost says whether most of the other nodes of a game cannot reach the one with an id.
func MissedByMost(id, game string, nodes []Node) bool {
	balance := 0
	for i := range nodes {
		switch n := &nodes[i]; {
		case n.ID == id || n.Game != game:
		case strings.Contains(n.Misses, id):
			balance++
		default:
			balance--
		}
	}
	return balance > 0
}

// A Count is how many there are of something, and how many there may be.
type Count struct {
	Now int `json:"now"`
	Max int `json:"max"`
}

// Full says whether there can be no more.
func (c Count) Full() bool { return c.Now >= c.Max }

// An Offer is the free places in a node's public rooms of one sort.
type Offer struct {
	Players    int `json:"players"`
	Spectators int `json:"spectators"`
}

var (
	validID      = regexp.MustCompile(`^[A-Z2-7]{12}$`)
	validPin     = regexp.MustCompile(`^([0-9a-f]{64})?$`)
	validDigests = regexp.MustCompile(`^[0-9a-f]{0,192}$`)
	validGame    = regexp.MustCompile(`^[\w-]{0,100}$`)
	validHost    = regexp.MustCompile(`^[\w.-]{1,253}$`)
)

func newID() string { return rand.Text()[:12] }

// CheckAddress says why players could not be sent to an address.
func CheckAddress(address string) error {
	host, port, err := net.SplitHostPort(address)
	if n, bad := strconv.ParseUint(port, 10, 16); err != nil || bad != nil || n == 0 {
		return fmt.Errorf("%.300q is not HOST:PORT with a port from 1 to 65535", address)
	}
	ip, err := netip.ParseAddr(host)
	if ip.IsUnspecified() || ip.Zone() != "" || err != nil && !validHost.MatchString(host) {
		return fmt.Errorf("%.300q names no host that players can reach", address)
	}
	return nil
}

// check holds a description from the store to what a node can have written.
// Its texts go on to clients and terminals.
func (n *Node) check() error {
	if !validID.MatchString(n.ID) || !validPin.MatchString(n.Pin) || !validGame.MatchString(n.Game) ||
		!validDigests.MatchString(n.Setup.Plugins+n.Setup.Tuning+n.Setup.JoinKey+n.Setup.Build) {
		return errors.New("its id, pin, game or set-up is not valid")
	}
	if min(n.Players.Now, n.Spectators.Now, n.Rooms.Now, n.Spectators.Max, n.Rooms.Max, n.Joins, n.Load,
		n.RealTime.Players, n.RealTime.Spectators, n.Lockstep.Players, n.Lockstep.Spectators) < 0 || min(n.Players.Max, n.Seats) < 1 {
		return errors.New("it has a count that is too low")
	}
	return CheckAddress(n.Address)
}
