package replay

// Limit stands for a replay so long that its frames outgrow the memory.
func (k *KeyFrames) Limit(memory int) { k.memory = memory }

// Size returns the bytes of the saved worlds.
func (k *KeyFrames) Size() (n int) {
	for _, f := range k.frames {
		n += cap(f.world)
	}
	return n
}
