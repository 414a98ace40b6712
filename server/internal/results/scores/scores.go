// Package scores ranks results into a game's tables of best scores. It is only
// the data: a server keeps that in its store, and an exported game in the browser.
package scores

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/server/result"
)

const (
	// Format rises when stored tables can no longer be read as before.
	Format = 1
	// maxPlayers is how many of a match's players its row names.
	maxPlayers = 8
	// maxSize bounds stored tables, in bytes.
	maxSize = 16 << 20
)

// Tables are all that is stored. Those that the game no longer declares stay, so that a rollback finds them.
type Tables struct {
	Format int     `json:"format"`
	Tables []Table `json:"tables"`
}

// A Table has the best matches that were played with some choices, the best first.
type Table struct {
	Choices map[string]string `json:"choices"`
	Rows    []Row             `json:"rows"`
}

// A Row is what anyone may know of a result. It has no sub, and no code of a room.
type Row struct {
	ID      string         `json:"id"`
	Score   int            `json:"score"`
	Outcome result.Outcome `json:"outcome"`
	Stage   int            `json:"stage"`
	Ticks   int            `json:"ticks"`
	Ended   time.Time      `json:"ended"`
	Players []Player       `json:"players"`
}

// A Player is one of a Row's.
type Player struct {
	Name  string `json:"name"`
	Score int    `json:"score"`
}

// Decode reads what Encode wrote. No data gives no tables.
func Decode(data []byte) (t Tables, err error) {
	if len(data) == 0 {
		return t, nil
	}
	if len(data) > maxSize {
		return t, fmt.Errorf("the best scores take more than %d MiB", maxSize>>20)
	}
	err = json.Unmarshal(data, &t)
	switch {
	case t.Format > Format:
		return Tables{}, fmt.Errorf("the best scores have format %d, and this release reads up to %d", t.Format, Format)
	case err != nil:
		return Tables{}, fmt.Errorf("the best scores are damaged: %w", err)
	}
	return t, nil
}

// Encode returns the tables in JSON.
func (t *Tables) Encode() []byte {
	data, _ := json.Marshal(Tables{Format, t.Tables}) // of plain data
	return data
}

// Ranks says whether a result may enter the tables that a game declares.
func Ranks(declared *game.BestScores, r *result.Result) bool {
	return declared != nil && len(r.Unranked) == 0 && r.Score > 0 && (r.Outcome == result.Won || r.Outcome == result.Lost)
}

// Add puts a result in its table, and says whether that changed. Adding it
// again changes nothing. Of equal scores, the earlier stands higher.
func (t *Tables) Add(declared *game.BestScores, r *result.Result) bool {
	if !Ranks(declared, r) {
		return false
	}
	choices := map[string]string{}
	for _, o := range declared.By {
		choices[o.Name] = r.Choices[o.Name]
	}
	at := t.index(choices)
	if at < 0 {
		at, t.Tables = len(t.Tables), append(t.Tables, Table{Choices: choices})
	}
	table, same := &t.Tables[at], func(row Row) bool { return row.ID == r.ID }
	if slices.ContainsFunc(table.Rows, same) {
		return false
	}
	rows := append(slices.Clone(table.Rows), rowOf(r))
	slices.SortStableFunc(rows, func(a, b Row) int { return cmp.Or(cmp.Compare(b.Score, a.Score), a.Ended.Compare(b.Ended)) })
	if slices.IndexFunc(rows, same) >= declared.Rows {
		return false
	}
	table.Rows = rows[:min(len(rows), declared.Rows)]
	return true
}

func rowOf(r *result.Result) Row {
	row := Row{ID: r.ID, Score: r.Score, Outcome: r.Outcome, Stage: r.Stage, Ticks: r.Ticks, Ended: r.Ended, Players: []Player{}}
	for _, p := range r.Players {
		if len(row.Players) < maxPlayers && (p.Score > 0 || !p.Left) {
			row.Players = append(row.Players, Player{p.Name, p.Score})
		}
	}
	return row
}

// Remove takes out the row of a match, and says whether there was one.
func (t *Tables) Remove(id string) (removed bool) {
	for i, table := range t.Tables {
		t.Tables[i].Rows = slices.DeleteFunc(table.Rows, func(row Row) bool { return row.ID == id })
		removed = removed || len(t.Tables[i].Rows) < len(table.Rows)
	}
	return removed
}

func (t *Tables) index(choices map[string]string) int {
	return slices.IndexFunc(t.Tables, func(table Table) bool { return maps.Equal(table.Choices, choices) })
}

// A View is what GET /scores gives, and what the page's ui/scores.js shows.
type View struct {
	// Tables has each that the game declares, in the order of its options' values.
	Tables []Table `json:"tables"`
	// Default is the index of the table for the options' defaults.
	Default int `json:"default"`
}

// View returns the tables that a game declares, the empty ones too.
func (t *Tables) View(declared *game.BestScores) View {
	v := View{Tables: []Table{}}
	if declared == nil {
		return v
	}
	all := []map[string]string{{}}
	for _, o := range declared.By {
		var longer []map[string]string
		for _, choices := range all {
			for _, value := range o.Values {
				longer = append(longer, maps.Clone(choices))
				longer[len(longer)-1][o.Name] = value
			}
		}
		all, v.Default = longer, v.Default*len(o.Values)+max(slices.Index(o.Values, o.Default), 0)
	}
	for _, choices := range all {
		rows := []Row{}
		if at := t.index(choices); at >= 0 {
			rows = append(rows, t.Tables[at].Rows...)
		}
		v.Tables = append(v.Tables, Table{choices, rows[:min(len(rows), declared.Rows)]})
	}
	return v
}
