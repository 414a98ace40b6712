package pack

import (
	"reflect"
	"strings"
	"testing"
)

func convert(from, to any) error {
	w, r := NewWriter(), NewReader()
	w.Array(1)
	w.Record(from)
	l := r.Open(w.Bytes())
	l.Record(to)
	return r.Close()
}

func TestARecordIsReadByItsFieldsNames(t *testing.T) {
	type part struct{ N int8 }
	from := struct {
		Later []part
		Parts []part
		Part  *part
		On    bool
		Big   uint64
	}{[]part{{1}}, []part{{-128}, {}}, &part{}, true, MaxInt}
	type older struct {
		Big   uint64
		Name  string
		On    bool
		Part  *part
		Parts []part
	}
	var got older
	if err := convert(&from, &got); err != nil || !reflect.DeepEqual(got, older{MaxInt, "", true, &part{}, from.Parts}) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestABadRecordNamesItsFault(t *testing.T) {
	type large struct{ A, B, C, D, E, F, G, H string }
	type record struct {
		N     uint8
		Inner large
		List  []large
	}
	for want, from := range map[string]any{
		"256 is not from 0 to 255": &struct{ N int }{256},
		"want a map":               &struct{ Inner int }{1},
		"bytes of memory":          &struct{ List []struct{} }{make([]struct{}, MaxRecordMemory/64+1)},
	} {
		if err := convert(from, new(record)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
