package ecs

// EntityLimit returns what SetEntityLimit set.
func (w *World) EntityLimit() int { return w.entities.limit }
