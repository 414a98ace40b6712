package ecs

import arche "github.com/mlange-42/arche/ecs"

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
		if !t.has(c) {
			return
		}
	}
	q.tables = append(q.tables, t)
}

// ArcheQuery starts one of arche's own queries, for its filters. It is valid
// until the running system returns, and is closed then if it was left early.
// Every entity has the component Register[Entity], which holds its Entity.
func (w *World) ArcheQuery(filter arche.Filter) *arche.Query {
	c := &w.cursors
	if c.used == len(c.all) {
		c.all = append(c.all, new(arche.Query))
	}
	q := c.all[c.used]
	c.used++
	*q = w.store.Query(filter)
	w.pending.any = true
	return q
}

// cursors are the arche queries that the running system has started.
type cursors struct {
	all  []*arche.Query
	used int
}

func (w *World) closeCursors() {
	for _, q := range w.cursors.all[:w.cursors.used] {
		if w.store.IsLocked() {
			closeQuietly(q)
		}
	}
	w.cursors.used = 0
}

// closeQuietly recovers because arche cannot say whether a query is still
// open, and panics on closing one that is not.
func closeQuietly(q *arche.Query) {
	defer func() { _ = recover() }()
	q.Close()
}
