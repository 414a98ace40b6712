package keeper

import (
	"encoding/json"
	"fmt"
	"time"
)

// labelFormat is the format of a label, and of how the entries are compressed.
const labelFormat = 1

const (
	// keepFor is how long a room can be taken up after its last write. That is
	// the ten minutes for which players try, and the minute that an idle room leaves between writes.
	keepFor = 11 * time.Minute
	// keepUnloadableFor leaves time to go back to a build that can load the room.
	keepUnloadableFor = time.Hour
)

// A label is the claim on a room, as JSON. Every write of the room carries it.
type label struct {
	Format int `json:"format"`
	// Room tells the room from others that have had its code.
	Room string `json:"room"`
	// Epoch rises by one each time that the room is claimed.
	Epoch  int    `json:"epoch"`
	Holder Holder `json:"holder"`
	// Released says that the holder has stopped the room, and has written all of it.
	Released bool `json:"released,omitempty"`
	// Written is in Unix seconds.
	Written int64 `json:"written"`
	// Unloadable says that the holder could not load the room.
	Unloadable bool `json:"unloadable,omitempty"`

	// Crashes counts the holders in a row that died soon after they took the room.
	Crashes int `json:"crashes,omitempty"`
	// Trials counts those in a row that began to load it, and have not said that they lived.
	// The last of them was a process of Build.
	Trials int    `json:"trials,omitempty"`
	Build  string `json:"build,omitempty"`
}

func (l *label) encode() string {
	l.Format = labelFormat
	text, _ := json.Marshal(l) // of strings, numbers and booleans
	return string(text)
}

func decodeLabel(text string) (l label, err error) {
	if err := json.Unmarshal([]byte(text), &l); err != nil {
		return l, fmt.Errorf("its claim is damaged: %w", err)
	}
	if l.Format != labelFormat {
		return l, fmt.Errorf("its claim has format %d, and this release reads %d", l.Format, labelFormat)
	}
	return l, nil
}

func (l *label) age() time.Duration { return time.Since(time.Unix(l.Written, 0)) }

// expired says whether the room's players have stopped trying.
func (l *label) expired() bool {
	if l.Unloadable {
		return l.age() > keepUnloadableFor
	}
	return l.age() > keepFor
}
