package metrics

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func read(t *testing.T, path string) string {
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func TestTheManualNamesExactlyTheMetricsThatThereAre(t *testing.T) {
	m := New()
	m.AddCluster()
	m.AddStorage()
	m.AddResults().Show("any")
	m.CountDroppedLines(func() uint64 { return 0 })
	m.ObserveSystem("any", 1, 1)
	families, err := m.Registry.Gather()
	if err != nil {
		t.Fatal(err)
	}
	var served []string
	for _, f := range families {
		if strings.HasPrefix(f.GetName(), "sortie_") {
			served = append(served, f.GetName())
		}
	}
	named := regexp.MustCompile(`sortie_\w+`).FindAllString(read(t, "../../../docs/operating.md"), -1)
	slices.Sort(named)
	named = slices.Compact(named)
	if !slices.Equal(named, served) {
		t.Errorf("the manual has\n%v\nand the server\n%v", named, served)
	}
}
