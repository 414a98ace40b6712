// Package tuning maps tagged struct fields to and from a TOML file that is
// written in pixels and seconds.
package tuning

import (
	"bytes"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
)

// A Sheet holds every tunable number of a set of plugins. Once they have all
// declared theirs it is only read, and may be shared between goroutines.
type Sheet struct {
	changes  Changes
	tables   []string
	settings []*setting
	byName   map[string]*setting
	byOwner  map[owner][]*setting

	listed sync.Once
	values []byte
}

// An owner is a struct type declared under a table.
type owner struct {
	table string
	typ   reflect.Type
}

// NewSheet returns an empty sheet that applies changes to what is declared.
func NewSheet(changes Changes) *Sheet {
	return &Sheet{changes: changes, byName: map[string]*setting{}, byOwner: map[owner][]*setting{}}
}

const letters, digits = "abcdefghijklmnopqrstuvwxyz", "0123456789"

// isKey uses no regexp, which every exported game would have to download.
func isKey(name string) bool {
	return strings.IndexAny(name, letters) == 0 && strings.Trim(name, letters+digits+"_-") == ""
}

// Declare adds the tagged fields of the struct that values points to, with
// their present values as defaults, and then fills the struct in.
func (s *Sheet) Declare(table string, values any) error {
	if slices.ContainsFunc(strings.Split(table, "."), func(part string) bool { return !isKey(part) }) {
		return fmt.Errorf("the tuning table %q must be lower-case names joined by dots", table)
	}
	v := reflect.ValueOf(values).Elem()
	if v.Kind() != reflect.Struct {
		return fmt.Errorf("[%s] needs a struct to tune, not a %v", table, v.Type())
	}
	for _, field := range reflect.VisibleFields(v.Type()) {
		if _, tagged := field.Tag.Lookup("tune"); !tagged {
			continue
		}
		set, err := newSetting(table, field, v)
		if err == nil {
			err = s.add(set)
		}
		if err != nil {
			return fmt.Errorf("field %s: %w", field.Name, err)
		}
		o := owner{table, v.Type()}
		s.byOwner[o] = append(s.byOwner[o], set)
	}
	return s.Fill(table, values)
}

func (s *Sheet) add(set *setting) error {
	name := set.name()
	for _, other := range s.settings {
		if strings.HasPrefix(name+".", other.name()+".") || strings.HasPrefix(other.name(), name+".") {
			return fmt.Errorf("the tuning key %s clashes with %s", name, other.name())
		}
	}
	if c, ok := s.changes[name]; ok {
		set.value = c.value
	}
	if !slices.Contains(s.tables, set.table) {
		s.tables = append(s.tables, set.table)
	}
	s.settings = append(s.settings, set)
	s.byName[name] = set
	return nil
}

// Fill sets the tagged fields of a struct that was declared under table.
func (s *Sheet) Fill(table string, values any) error {
	v := reflect.ValueOf(values).Elem()
	for _, set := range s.byOwner[owner{table, v.Type()}] {
		set.store(v.FieldByIndex(set.index))
	}
	return nil
}

// Print returns the whole sheet as a file with comments. Parse gives back
// exactly the same values.
func (s *Sheet) Print() []byte {
	var b bytes.Buffer
	b.WriteString("# Sortie tuning. A key that is left out keeps its default. Times are game time.\n")
	for _, table := range s.tables {
		fmt.Fprintf(&b, "\n[%s]\n", table)
		for _, set := range s.settings {
			if set.table == table {
				fmt.Fprintf(&b, "%-26s # %s\n", set.key+" = "+set.format(), set.comment())
			}
		}
	}
	return b.Bytes()
}
