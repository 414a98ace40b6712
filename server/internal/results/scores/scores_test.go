package scores

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/server/result"
	"github.com/sortie-engine/sortie/systems/choice"
)

var declared = &game.BestScores{Rows: 3, By: []*choice.Option{
	{Name: "rank", Values: []string{"Easy", "Hard"}, Default: "Hard"},
	{Name: "ship", Values: []string{"A", "B", "C"}, Default: "B"},
}}

func TestTablesDependNeitherOnOrderNorOnRepeats(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var all []*result.Result
	for n := range 100 {
		all = append(all, &result.Result{
			ID: fmt.Sprint(n), Score: random.IntN(8), Ended: time.Unix(int64(n), 0).UTC(),
			Outcome: []result.Outcome{result.Won, result.Lost, result.Lost, result.Stopped, result.Crashed}[random.IntN(5)],
			Choices: map[string]string{"rank": declared.By[0].Values[random.IntN(2)], "ship": declared.By[1].Values[random.IntN(3)], "other": fmt.Sprint(n)},
		})
	}
	var tables Tables
	for _, n := range append(random.Perm(len(all)), random.Perm(len(all))...) {
		if tables.Add(declared, all[n]) {
			tables, _ = Decode(tables.Encode())
		}
	}
	slices.SortStableFunc(all, func(a, b *result.Result) int { return cmp.Compare(b.Score, a.Score) })
	view := tables.View(declared)
	if first := view.Tables[view.Default].Choices; len(view.Tables) != 6 || first["rank"] != "Hard" || first["ship"] != "B" {
		t.Fatalf("%+v", view)
	}
	for _, table := range view.Tables {
		want := slices.DeleteFunc(slices.Clone(all), func(r *result.Result) bool {
			return r.Choices["rank"] != table.Choices["rank"] || r.Choices["ship"] != table.Choices["ship"] || r.Outcome != result.Won && r.Outcome != result.Lost
		})
		if !slices.EqualFunc(table.Rows, want[:3], func(row Row, r *result.Result) bool { return row.ID == r.ID }) {
			t.Errorf("%+v", table)
		}
	}
}

// The fixture is what a server has in its store, and an exported game in the browser.
func TestFormat1IsReadWhole(t *testing.T) {
	stored, _ := os.ReadFile("testdata/v1.json")
	tables, err := Decode(stored)
	if err != nil || string(tables.Encode()) != strings.TrimSpace(string(stored)) || tables.View(declared).Tables[4].Rows[0].Players[1] != (Player{"Bo", 400}) {
		t.Errorf("%v: %s", err, tables.Encode())
	}
	if _, err := Decode([]byte(`{"format":2,"tables":7}`)); err == nil || !strings.Contains(err.Error(), "format 2") {
		t.Errorf("a later format gives %v", err)
	}
}

func FuzzDecode(f *testing.F) {
	stored, _ := os.ReadFile("testdata/v1.json")
	f.Add(stored)
	f.Add([]byte(`{"tables":[null,{"rows":[null]}]}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		tables, _ := Decode(data)
		tables.Add(declared, &result.Result{ID: "new", Score: 1, Outcome: result.Won})
		for _, table := range tables.View(declared).Tables {
			if len(table.Rows) > declared.Rows {
				t.Errorf("%d rows", len(table.Rows))
			}
		}
	})
}
