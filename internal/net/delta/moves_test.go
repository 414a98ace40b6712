package delta

import (
	"math/rand/v2"
	"slices"
	"testing"

	gt "github.com/sortie-engine/sortie/internal/gametest"
	"github.com/sortie-engine/sortie/internal/net/proto"
)

func TestMovesAreReadAsTheyWereWritten(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 500 {
		var moves []move
		spread := int32(1) << rng.IntN(maxMoveWidth)
		for id := uint64(rng.Uint32() >> rng.IntN(32)); id < 1<<32 && len(moves) < 40; id += 1 + uint64(rng.Uint32()>>rng.IntN(33)) {
			m := move{id: uint32(id)}
			for c := range m.columns {
				m.columns[c] = rng.Int32N(spread) - spread/2
			}
			moves = append(moves, m)
		}
		var got []move
		section := appendMoves(nil, 7, moves)[2:]
		number, err := readMoves(section, func(m move) { got = append(got, m) })
		if err != nil || number != 7 || !slices.Equal(got, moves) {
			t.Fatalf("wrote %v, and read %v as number %d: %v", moves, got, number, err)
		}
		if _, err := readMoves(section[:len(section)-1], func(move) {}); err == nil {
			t.Fatalf("a section that is cut short is read: %v", section)
		}
	}
}

func TestAFeedDoubtsExactlyTheMovesThatAreMissing(t *testing.T) {
	var had proto.MovesAck
	r := reckoning{sent: 50}
	for number := range uint32(50) {
		r.beliefs = append(r.beliefs, belief{number: number + 1})
	}
	doubted := func() (numbers []uint32) {
		for _, b := range r.beliefs {
			if b.doubt > 0 {
				numbers = append(numbers, b.number)
			}
		}
		return numbers
	}
	for _, number := range []uint32{2, 3, 6, 4, 0, 6} {
		noteMoves(&had, number)
	}
	r.settle(had)
	r.settle(proto.MovesAck{Newest: 51, Missing: 1}) // which was never sent
	if got := doubted(); !slices.Equal(got, []uint32{1, 5}) {
		t.Errorf("the sections %v are doubted, want 1 and 5", got)
	}
	for number := uint32(7); number <= 42; number++ {
		noteMoves(&had, number)
	}
	r.settle(had)
	if got := doubted(); !slices.Equal(got, []uint32{1, 5, 7, 8, 9}) {
		t.Errorf("the sections %v are doubted, want also the three that the acknowledgement does not reach", got)
	}
	for range 6 {
		r.expire(2)
	}
	gt.Equal(t, "the doubted sections, once the last eight have gone unanswered", len(doubted()), 5+8)
}
