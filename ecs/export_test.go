package ecs

// SkipToID stands for the billions of spawns that bring the counter to id.
func (w *World) SkipToID(id uint32) { w.entities.nextID = id }
