package room

import "strings"

// A nameKey is simple in a browser. Its room has one player, so no name can be
// taken for another's, and the tables for that would only make the download larger.
type nameKey string

func keyOf(name string) nameKey           { return nameKey(strings.TrimSpace(name)) }
func (k nameKey) blank() bool             { return k == "" }
func (k nameKey) like(other nameKey) bool { return k == other }
