// Package directory says which node is the home of each room code, and how
// loaded the other nodes are. Join does it through NATS, and Alone stands in
// where there are none.
package directory

import "errors"

// A Directory is one node's part in the directory. Its methods are safe for any
// goroutine. Only Claim, Find, Withdraw and Close wait for the network, and not for long.
//
// A node keeps a code for as long as it has a hold on it.
type Directory interface {
	// ID returns this node's id.
	ID() string

	// Claim returns a code's home, which becomes this node if there is none.
	// If it is this node, the caller has a hold to release.
	Claim(code string) (Home, error)
	// Find returns a code's home, or ErrNoHome.
	Find(code string) (Home, error)
	// Hold takes a hold without asking: on a code that has been claimed, or on
	// a random one, which is then claimed as soon as can be.
	Hold(code string)
	// Release gives up one hold.
	Release(code string)
	// Withdraw frees codes whose last holds have been released now, and not in a moment.
	Withdraw(codes ...string)

	// Peers returns the other nodes that were heard from a moment ago.
	Peers() []Node
	// Announce says that this node's description has changed.
	Announce()
	// Close takes this node and its claims out of the directory.
	Close()
}

// A Home is where a code's room lives.
type Home struct {
	// Here is true for the node that asked.
	Here bool
	// Node is set if Here is not.
	Node Node
}

// ErrNoHome means that no node has a code. Any other error from a Directory
// means that it cannot tell for now.
var ErrNoHome = errors.New("the code has no home")
