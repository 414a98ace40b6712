// Package keeper keeps one server's rooms in a store. Whoever holds a room's
// claim runs it. A claim is the label of the room's last write, so taking it is
// a write, and the node that held it before finds out when its own next write fails.
//
// The keeper knows a room only as bytes: a checkpoint, and a journal that is
// appended to it. Rooms hand those to their Claim without waiting, and one
// goroutine writes them for all rooms together.
package keeper

import (
	"context"
	"crypto/rand"
	"log/slog"
	"sync"
	"time"

	"github.com/sortie-engine/sortie/server/internal/metrics"
	"github.com/sortie-engine/sortie/server/internal/store"
)

// timeout bounds a call of the store, beside the time for large data.
const timeout = 2 * time.Second

// Options describe a keeper.
type Options struct {
	Store store.Store
	// Owner is a word that stands for the game and its token rules. The rooms
	// of another owner are never opened.
	Owner string
	// Build tells this program from others.
	Build string
	// Self returns this process as a holder of claims. It must not wait.
	Self func() Holder
	// Expired, if set, is given each room of this owner that is about to be deleted
	// because nobody came back to it, with what a Loader would be given.
	Expired func(s *Stored, data []byte)
	Log     *slog.Logger
	Metrics *metrics.Storage
}

// A Holder is a process that has claimed a room.
type Holder struct {
	// ID is new at each start.
	ID string `json:"id"`
	// Address and Pin say where players reach it, if it is a node of a cluster.
	Address string `json:"address,omitempty"`
	Pin     string `json:"pin,omitempty"`
}

// A Keeper writes one process's rooms to the store. Its methods are safe for any goroutine.
type Keeper struct {
	Options
	soon, now signal // wake the writer
	stop      context.CancelFunc
	stopped   chan struct{}
	// trials is held while a room is loaded: for writing if it has killed a process before.
	trials sync.RWMutex

	mu         sync.Mutex
	claims     map[string]*Claim  // by key
	unloadable map[string]refusal // by key
	failing    bool               // as last logged
	logged     time.Time
}

// A signal wakes a goroutine once, however often it is raised meanwhile.
type signal chan struct{}

func (s signal) raise() {
	select {
	case s <- struct{}{}:
	default:
	}
}

// Start returns a keeper that writes until Close.
func Start(o Options) *Keeper {
	k := &Keeper{
		Options: o, soon: make(signal, 1), now: make(signal, 1), stopped: make(chan struct{}),
		claims: map[string]*Claim{}, unloadable: map[string]refusal{},
	}
	ctx, stop := context.WithCancel(context.Background())
	k.stop = stop
	go k.write(ctx)
	return k
}

// Close tries once to write what is left. It leaves the store open.
func (k *Keeper) Close() {
	k.stop()
	<-k.stopped
}

const roomPrefix = "room."

func (k *Keeper) key(code string) string { return roomPrefix + k.Owner + "." + code }

// Open claims a new room, which is stored from its first checkpoint on.
func (k *Keeper) Open(code string) *Claim {
	c := k.newClaim(k.key(code), label{Room: rand.Text()[:12], Epoch: 1})
	c.broken = true
	k.add(c)
	return c
}

// add puts a claim in the place of any earlier one on its key, whose room has ended.
func (k *Keeper) add(c *Claim) {
	k.mu.Lock()
	defer k.mu.Unlock()
	if old := k.claims[c.key]; old != nil {
		c.sent = old.sent
		old.close(errClosed)
	}
	k.claims[c.key] = c
}
