package room

import (
	"bytes"
	"compress/gzip"
	"strings"
	"testing"
)

func zipped(text string) []byte {
	var b bytes.Buffer
	w := gzip.NewWriter(&b)
	_, _ = w.Write([]byte(text))
	_ = w.Close()
	return b.Bytes()
}

const oneSeat = `{"Format":1,"Code":"A","Seats":[{"Player":1,"Token":"t","Skin":1}]}`

func TestAParcelThatCannotBeRightIsRefused(t *testing.T) {
	if _, err := decodeParcel(zipped(oneSeat)); err != nil {
		t.Fatal(err)
	}
	for _, c := range [][3]string{
		{`"Format":1`, `"Format":2,"Chat":7`, "it has format 2"},
		{`"A"`, `"../A"`, "its code"},
		{`"Skin":1`, `"Skin":99`, "the seat of player 1"},
		{`"t"`, `""`, "the seat of player 1"},
		{`}]`, `},{"Player":1,"Token":"u","Skin":1}]`, "the seat of player 1"},
		{`"Code"`, `"Mode":9,"Code"`, "unknown mode"},
	} {
		_, err := decodeParcel(zipped(strings.Replace(oneSeat, c[0], c[1], 1)))
		if err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("with %s the error is %v, want %q", c[1], err, c[2])
		}
	}
}

func FuzzParcel(f *testing.F) {
	f.Add(oneSeat)
	f.Fuzz(func(t *testing.T, text string) {
		_, _ = decodeParcel([]byte(text))
		p, err := decodeParcel(zipped(text))
		if err != nil {
			return
		}
		again, err := p.encode()
		if err == nil {
			_, err = decodeParcel(again)
		}
		if err != nil && !strings.Contains(err.Error(), "Time") { // not every time that is read can be written
			t.Errorf("a parcel that was read cannot be passed on: %v", err)
		}
	})
}
