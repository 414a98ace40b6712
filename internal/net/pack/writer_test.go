package pack

import "testing"

func TestIntegersComeBackAndTakeTheSizeForetold(t *testing.T) {
	w, r := NewWriter(), NewReader()
	for shift := range 53 {
		for _, n := range []int64{1<<shift - 1, 1 << shift, -1 << shift, -1<<shift - 1} {
			w.Reset()
			w.Array(1)
			w.Int(n)
			var got int64
			l := r.Open(w.Bytes())
			if Int(&l, &got); got != n || r.Close() != nil || len(w.Bytes())-1 != IntSize(n) {
				t.Errorf("%d came back as %d from %d bytes, not %d: %v", n, got, len(w.Bytes())-1, IntSize(n), r.Close())
			}
		}
	}
}
