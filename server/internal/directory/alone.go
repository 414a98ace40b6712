package directory

// Alone is the Directory of a server that is no node of a cluster: the home of
// every code, with no peers.
type Alone struct{}

// ID implements Directory.
func (Alone) ID() string { return "" }

// Claim implements Directory.
func (Alone) Claim(string) (Home, error) { return Home{Here: true}, nil }

// Find implements Directory.
func (Alone) Find(string) (Home, error) { return Home{Here: true}, nil }

// Hold implements Directory.
func (Alone) Hold(string) {}

// Release implements Directory.
func (Alone) Release(string) {}

// Peers implements Directory.
func (Alone) Peers() []Node { return nil }

// Announce implements Directory.
func (Alone) Announce() {}

// Close implements Directory.
func (Alone) Close() {}
