package ecs

import (
	"slices"

	arche "github.com/mlange-42/arche/ecs"
)

// A Query finds the tables that have certain components. It takes no lock and
// needs no closing.
type Query struct {
	columns []int
	tables  []*Table
}

// NewQuery returns the query for entities that have all the given components.
func (w *World) NewQuery(components ...AnyComponent) *Query {
	w.mustBeInSetUp("NewQuery")
	q := &Query{}
	for _, c := range components {
		q.columns = append(q.columns, c.columnIn(w))
	}
	w.queries = append(w.queries, q)
	return q
}

// Tables returns the matching tables, some of which may be empty.
func (q *Query) Tables() []*Table { return q.tables }

func (q *Query) consider(t *Table) {
	for _, c := range q.columns {
		if !slices.Contains(t.columns, c) {
			return
		}
	}
	q.tables = append(q.tables, t)
}

// ArcheQuery starts one of arche's own queries, for its filters. It is valid
// until the running system returns, and may be left early without closing it.
// Every entity has the component Register[Entity], which holds its Entity;
// arche's own entity stands only for the row.
func (w *World) ArcheQuery(filter arche.Filter) *arche.Query {
	c := &w.cursors
	if c.used == 0 {
		w.trim()
		w.markTables()
	}
	if c.used == len(c.all) {
		c.all = append(c.all, new(arche.Query))
	}
	if c.used/locksPerView == len(c.views) {
		c.views = append(c.views, new(arche.World))
	}
	view := c.views[c.used/locksPerView]
	if c.used%locksPerView == 0 {
		*view = w.store
	}
	q := c.all[c.used]
	c.used++
	*q = view.Query(filter)
	w.pending.any = true
	return q
}

// cursors are the arche queries that the running system has started. Each open
// one takes one of a world's few locks, and nothing says which have been left.
// Deferred changes need no lock, so the queries run on shallow copies of arche's
// world, which share its tables and have locks of their own.
type cursors struct {
	all   []*arche.Query
	views []*arche.World
	used  int
}

const locksPerView = arche.MaskTotalBits / 2
