package directory

// Alone is the Directory of a server that is no node of a cluster: the home of
// every code, with no peers.
type Alone struct{ id string }

// NewAlone returns one with a new id.
func NewAlone() Alone { return Alone{newID()} }

// ID implements Directory.
func (a Alone) ID() string { return a.id }

// Claim implements Directory.
func (Alone) Claim(string) (Home, error) { return Home{Here: true}, nil }

// Find implements Directory.
func (Alone) Find(string) (Home, error) { return Home{Here: true}, nil }

// Hold implements Directory.
func (Alone) Hold(string) {}

// Release implements Directory.
func (Alone) Release(string) {}

// Withdraw implements Directory.
func (Alone) Withdraw(...string) {}

// Peers implements Directory.
func (Alone) Peers() []Node { return nil }

// Announce implements Directory.
func (Alone) Announce() {}

// Close implements Directory.
func (Alone) Close() {}
