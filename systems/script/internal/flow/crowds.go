package flow

import "github.com/sortie-engine/sortie/internal/rules"

// Crowds returns the world's, for a node that needs rules.CrowdsPlugin.
func (m *Machine) Crowds() *rules.Crowds {
	if m.crowds == nil {
		m.crowds = rules.Of(m.World).Crowds
	}
	return m.crowds
}
