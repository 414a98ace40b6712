package proto

// Info is the JSON that GET /info answers with.
type Info struct {
	Pin         string `json:"pin"`
	SelfSigned  bool   `json:"self_signed"`
	Address     string `json:"address"`
	ProtocolMin int    `json:"protocol_min"`
	ProtocolMax int    `json:"protocol_max"`
	// Tokens says that joining takes a join token.
	Tokens bool `json:"tokens,omitempty"`
}
