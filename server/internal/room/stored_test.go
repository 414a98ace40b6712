package room

import (
	"bytes"
	"compress/gzip"
	"strings"
	"testing"
)

const (
	someHead = `{"Code":"A"}`
	oneSeat  = `{"Seats":[{"Player":1,"Token":"t","Skin":1}]}`
)

func storedRoom(head, state string) []byte {
	data := appendPart([]byte(storedMagic+"\x01\x00"), partHead, []byte(head))
	return appendPart(appendPart(data, partState, []byte(state)), partWorld, []byte("world"))
}

func TestAStoredRoomThatCannotBeRightIsRefused(t *testing.T) {
	good := storedRoom(someHead, oneSeat)
	if _, err := decodeStored(good); err != nil {
		t.Fatal(err)
	}
	seats := func(from, to string) []byte { return storedRoom(someHead, strings.Replace(oneSeat, from, to, 1)) }
	for _, c := range []struct {
		data []byte
		want string
	}{
		{bytes.Replace(good, []byte("\x01\x00"), []byte("\x02\x00"), 1), "it has format 2"},
		{bytes.Replace(good, []byte("world"), []byte("wordl"), 1), "fails its checksum"},
		{good[:len(good)-1], "cut short"},
		{good[1:], "not a stored room"},
		{storedRoom(`{"Code":"../A"}`, oneSeat), "its code"},
		{seats(`"Skin":1`, `"Skin":99`), "the seat of player 1"},
		{seats(`"t"`, `""`), "the seat of player 1"},
		{seats(`}]`, `},{"Player":1,"Token":"u","Skin":1}]`), "the seat of player 1"},
		{seats(`"Seats"`, `"Mode":9,"Seats"`), "unknown mode"},
	} {
		if _, err := decodeStored(c.data); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("the error is %v, want %q", err, c.want)
		}
	}
}

func TestADamagedJournalIsReadAsFarAsItIsWhole(t *testing.T) {
	data := appendPart(storedRoom(someHead, oneSeat), partInputs, []byte("kept"))
	data = appendPart(appendPart(data, '?', []byte("of a later release")), partInputs, []byte("lost"))
	if s, err := decodeStored(data[:len(data)-1]); err != nil || string(s.inputs) != "kept" || s.damage == nil {
		t.Errorf("got %+v, %v", s, err)
	}
}

func FuzzStored(f *testing.F) {
	f.Add(someHead, oneSeat, appendPart(nil, partInputs, []byte("inputs")))
	f.Fuzz(func(t *testing.T, head, state string, journal []byte) {
		_, _ = decodeStored(journal)
		if s, err := decodeStored(append(storedRoom(head, state), journal...)); err == nil && len(s.World) > 0 {
			if _, err := decodeStored(s.checkpoint()); err != nil {
				t.Errorf("a room that was read cannot be stored again: %v", err)
			}
		}
	})
}

func FuzzPacked(f *testing.F) {
	f.Add(`{"Format":1,"Code":"A","World":"iVNXT1JMRAoBAAIAAAAAAAAAe30=",` + oneSeat[1:])
	f.Fuzz(func(t *testing.T, text string) {
		var zipped bytes.Buffer
		w := gzip.NewWriter(&zipped)
		_, _ = w.Write([]byte(text))
		_ = w.Close()
		if p, err := ReadPacked(&zipped); err == nil {
			if _, err := decodeStored(p.Checkpoint); err != nil {
				t.Errorf("a packed room was converted to one that cannot be read: %v", err)
			}
		}
	})
}
