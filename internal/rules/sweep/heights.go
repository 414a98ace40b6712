package sweep

// heights has a bit for each height in a frame that some target covers, to the
// pixel where it can. It turns away the missiles that fly between the rows of a
// formation, which are near everything and would walk all of the tree.
type heights struct {
	words []uint64
	shift uint // from the frame's cells to bits
}

func (h *heights) build(f *frame, boxes []box) {
	h.shift = 6 - min(f.shift, 6) // the finest cell is 1/64 px
	_, last := h.span(f.box(f.whole))
	h.words = resize(h.words, last/64+1)
	clear(h.words)
	for _, b := range boxes {
		top, bottom := h.span(b)
		for word := top / 64; word <= bottom/64; word++ {
			h.words[word] |= between(top, bottom, word)
		}
	}
}

// cover reports whether a target shares a height with b.
func (h *heights) cover(b box) bool {
	top, bottom := h.span(b)
	for word := top / 64; word <= bottom/64; word++ {
		if h.words[word]&between(top, bottom, word) != 0 {
			return true
		}
	}
	return false
}

func (h *heights) span(b box) (top, bottom int) {
	top, bottom = lane(b, 1)>>(h.shift&7), (lastCell-lane(b, 3))>>(h.shift&7)
	return min(top, bottom), max(top, bottom)
}
