package matchmaker

import (
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/net/wire"
)

var byeSeated = proto.Byef(wire.ReasonTryAgain, "you are taking a seat on another connection; try again in a moment")

// subjectCode stands for a join token's subject in the directory, which makes
// its seat the only one in the cluster. No room's code has small letters.
func subjectCode(subject string) string {
	return fmt.Sprintf("sub-%.16x", sha256.Sum256([]byte(subject)))
}

// SeatOf returns the room here in which a subject has their seat, if any; or
// else the answer that sends them to the node where they have it.
func (m *Matchmaker) SeatOf(subject string) (*Listing, proto.Message) {
	m.mu.Lock()
	l := m.subjects[subject]
	m.mu.Unlock()
	if l != nil {
		return l, nil
	}
	if home, err := m.directory.Find(subjectCode(subject)); err == nil && !home.Here {
		return nil, m.sendHome(home, nil)
	}
	return nil, nil
}

// Suits says whether a room is one that a hello asks for.
func (l *Listing) Suits(hello *proto.Hello) bool {
	return l.Lockstep == hello.Lockstep && (hello.Room == l.Code || hello.Room == "" && hello.Seed == 0)
}

// Occupy notes that the place just reserved in a room is a subject's one seat,
// unless they have another. While the directory is down, only this node's count.
func (m *Matchmaker) Occupy(l *Listing, subject string) *proto.Bye {
	code := subjectCode(subject)
	home, err := m.directory.Claim(code)
	if err != nil {
		m.directory.Hold(code)
	} else if !home.Here {
		return byeSeated
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	switch {
	case m.subjects[subject] != nil:
		m.directory.Release(code)
		return byeSeated
	case m.rooms[l.Code] != l: // it has ended, and will say why
		m.directory.Release(code)
	default:
		m.subjects[subject], l.subjects = l, append(l.subjects, subject)
	}
	return nil
}

// vacate lets a subject take another seat, if theirs was in this room. The caller has the lock.
func (m *Matchmaker) vacate(l *Listing, subject string) {
	if m.subjects[subject] == l {
		delete(m.subjects, subject)
		l.subjects = slices.DeleteFunc(l.subjects, func(s string) bool { return s == subject })
		m.directory.Release(subjectCode(subject))
	}
}
