package assetfs

import (
	"testing"
	"testing/fstest"
)

func TestAWholeNumberMayHaveAPoint(t *testing.T) {
	var got struct {
		Wide, Deep int
		Far, Near  float64
		Name       string
	}
	err := DecodeJSON([]byte(`{"wide":32.0,"deep": -4.000 ,"far":1.0e2,"near":0.05,"name":"v1.0"}`), &got)
	if err != nil || got.Wide != 32 || got.Deep != -4 || got.Far != 100 || got.Near != 0.05 || got.Name != "v1.0" {
		t.Errorf("it reads %+v: %v", got, err)
	}
	if err := DecodeJSON([]byte(`{"wide":32.05}`), &got); err == nil {
		t.Error("a fraction is taken for a whole number")
	}
}

func TestAnEmptyTextIsCalledThat(t *testing.T) {
	if _, err := ReadText(fstest.MapFS{"a.tmx": {Data: []byte("\ufeff\r\n")}}, "a.tmx"); err == nil || err.Error() != "is empty" {
		t.Errorf("the error is %v", err)
	}
}
