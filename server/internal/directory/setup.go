package directory

import (
	"crypto/sha256"
	"encoding/hex"
)

// A Setup has a digest of each thing that all the nodes should have alike.
type Setup struct {
	Plugins string `json:"plugins"`
	Tuning  string `json:"tuning"`
	JoinKey string `json:"join_key"`
	// Build differs all through a deploy, so it is not among the Differences.
	Build string `json:"build"`
}

// Digest is long enough to tell two settings apart, and too short to give a key away.
func Digest(content []byte) string {
	sum := sha256.Sum256(content)
	return hex.EncodeToString(sum[:4])
}

// Differences names what two nodes do not have alike.
func (s Setup) Differences(other Setup) (what []string) {
	compare := func(name, ours, theirs string) {
		if ours != theirs {
			what = append(what, name)
		}
	}
	compare("plugins", s.Plugins, other.Plugins)
	compare("tuning", s.Tuning, other.Tuning)
	compare("join key", s.JoinKey, other.JoinKey)
	return what
}
