package tuning

import (
	"bytes"
	"fmt"
	"strings"
)

// Values returns every value as a line "table.key = value", which is a tuning
// file. The bytes are shared: do not change them.
func (s *Sheet) Values() []byte {
	s.listed.Do(func() {
		for _, set := range s.settings {
			s.values = fmt.Appendf(s.values, "%s = %s\n", set.name(), set.format())
		}
	})
	return s.values
}

// Overlay returns the sheet as a file, with the value that another sheet's Values
// has for each key that both know. It returns nil if that changes nothing.
func (s *Sheet) Overlay(values []byte) (file []byte) {
	if bytes.Equal(values, s.Values()) {
		return nil
	}
	theirs := byKey(values)
	for _, set := range s.settings {
		value, ok := theirs[set.name()]
		if !ok {
			value = set.format()
		}
		file = fmt.Appendf(file, "%s = %s\n", set.name(), value)
	}
	if bytes.Equal(file, s.Values()) {
		return nil
	}
	return file
}

// ChangesFrom says how the sheet differs from another's Values, in a sentence for
// each value that has changed, and one each for the keys that are new and gone.
func (s *Sheet) ChangesFrom(values []byte) (changes []string) {
	if bytes.Equal(values, s.Values()) {
		return nil
	}
	var added, gone []string
	theirs := byKey(values)
	for _, set := range s.settings {
		switch value, ok := theirs[set.name()]; {
		case !ok:
			added = append(added, set.name())
		case value != set.format():
			changes = append(changes, fmt.Sprintf("%s was %s, and is %s", set.name(), bare(value), set.format()))
		}
	}
	for line := range strings.Lines(string(values)) {
		if key, _, _ := strings.Cut(line, " = "); s.byName[key] == nil {
			gone = append(gone, bare(key))
		}
	}
	if len(added) > 0 {
		changes = append(changes, "tuning values are new: "+abridge(added))
	}
	if len(gone) > 0 {
		changes = append(changes, "tuning values are gone: "+abridge(gone))
	}
	return changes
}

func byKey(values []byte) map[string]string {
	all := map[string]string{}
	for line := range strings.Lines(string(values)) {
		key, value, _ := strings.Cut(strings.TrimSuffix(line, "\n"), " = ")
		all[key] = value
	}
	return all
}

// bare makes text from a file fit to be shown, without quotes.
func bare(text string) string { return strings.Trim(quote(text), `"`) }

func abridge(names []string) string {
	const most = 3
	if len(names) <= most {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
}
