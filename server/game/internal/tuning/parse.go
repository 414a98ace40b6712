package tuning

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// Changes are the values that a file sets, by "table.key".
type Changes map[string]change

type change struct {
	value value
	line  int
}

// Locate adds to err the line of the first changed key that it mentions.
func (c Changes) Locate(err error) error {
	for word := range strings.FieldsSeq(err.Error()) {
		if change, ok := c[strings.Trim(word, ",:")]; ok {
			return fmt.Errorf("line %d: %w", change.line, err)
		}
	}
	return err
}

// maxMistakes is how many mistakes one reading reports.
const maxMistakes = 10

type parser struct {
	unstable.Parser
	sheet    *Sheet
	changes  Changes
	mistakes []error
}

// Parse reads a file against the sheet's keys. Each mistake names its line.
func (s *Sheet) Parse(file []byte) (Changes, error) {
	text, err := decode(file)
	if err != nil {
		return nil, err
	}
	p := parser{sheet: s, changes: Changes{}}
	p.Reset(text)
	table, known := "", true
	for len(p.mistakes) < maxMistakes && p.NextExpression() {
		switch node := p.Expression(); node.Kind {
		case unstable.Table:
			name, line := p.key(node)
			table, known = name+".", p.checkTable(name, line)
		case unstable.ArrayTable:
			name, line := p.key(node)
			p.fail(line, "%s is in double brackets: a table takes single ones", quote(name))
			known = false
		default:
			if known {
				p.keyValue(table, node)
			}
		}
	}
	if err, ok := errors.AsType[*unstable.ParserError](p.Error()); ok {
		line := p.line(p.Range(err.Highlight))
		p.fail(line, "not valid TOML: %s", explain(strings.Split(string(text), "\n")[line-1], err))
	}
	return p.changes, errors.Join(p.mistakes...)
}

func (p *parser) fail(line int, format string, args ...any) {
	if len(p.mistakes) < maxMistakes {
		p.mistakes = append(p.mistakes, fmt.Errorf("line %d: %s", line, fmt.Sprintf(format, args...)))
	}
}

func (p *parser) line(r unstable.Range) int { return p.Shape(r).Start.Line }

// key returns a node's dotted key in lower case, and its line.
func (p *parser) key(node *unstable.Node) (name string, line int) {
	var parts []string
	var last unstable.Range
	for it := node.Key(); it.Next(); {
		parts = append(parts, strings.ToLower(string(it.Node().Data)))
		last = it.Node().Raw
	}
	return strings.Join(parts, "."), p.line(last)
}

func (p *parser) isTable(name string) bool {
	return slices.ContainsFunc(p.sheet.tables, func(t string) bool { return strings.HasPrefix(t+".", name+".") })
}

func (p *parser) checkTable(name string, line int) bool {
	if !p.isTable(name) {
		p.fail(line, "unknown table %s%s", quote(name), hint(name, p.sheet.tables))
		return false
	}
	return true
}

func (p *parser) keyValue(table string, node *unstable.Node) {
	key, line := p.key(node)
	name := table + key
	set := p.sheet.byName[name]
	switch first, repeated := p.changes[name]; {
	case set == nil && node.Value().Kind == unstable.InlineTable:
		if p.checkTable(name, line) {
			for it := node.Value().Children(); it.Next() && len(p.mistakes) < maxMistakes; {
				p.keyValue(name+".", it.Node())
			}
		}
	case set == nil:
		names := make([]string, len(p.sheet.settings))
		for i, s := range p.sheet.settings {
			names[i] = s.name()
		}
		p.fail(line, "unknown key %s%s", quote(name), hint(name, names))
	case repeated:
		p.fail(line, "%s is already set on line %d", name, first.line)
	default:
		v, found := read(set.unit, node.Value())
		if found != "" {
			p.fail(line, "%s must be %s, not %s", name, set.allowed(), found)
		}
		p.changes[name] = change{v, line}
	}
}

// read returns the node's value, or else describes what was found instead.
func read(u unit, node *unstable.Node) (v value, found string) {
	switch {
	case u.shape == boolean && node.Kind == unstable.Bool:
		if string(node.Data) == "true" {
			v[0] = 1
		}
	case u.shape == pair && node.Kind == unstable.Array:
		n := 0
		for it := node.Children(); it.Next() && found == ""; n++ {
			v[n%2], found = number(u, it.Node())
		}
		if found == "" && n != 2 {
			found = fmt.Sprintf("a list of %d", n)
		}
	case u.shape == boolean || u.shape == pair:
		found = describe(node)
	default:
		v[0], found = number(u, node)
	}
	return v, found
}

func number(u unit, node *unstable.Node) (n int64, found string) {
	if node.Kind != unstable.Integer && node.Kind != unstable.Float {
		return 0, describe(node)
	}
	text := strings.ReplaceAll(string(node.Data), "_", "")
	f, err := strconv.ParseFloat(text, 64)
	if err != nil { // hexadecimal, octal or binary
		n, err = strconv.ParseInt(text, 0, 64)
		f = float64(n)
	}
	n, ok := u.fromFile(f)
	if err != nil || !ok {
		return 0, describe(node)
	}
	return n, ""
}

func describe(node *unstable.Node) string {
	switch node.Kind {
	case unstable.String:
		return "the text " + quote(string(node.Data))
	case unstable.Array:
		return "a list"
	case unstable.InlineTable:
		return "a table"
	default:
		return strings.Trim(quote(string(node.Data)), `"`)
	}
}
