// Package bulletml reads BulletML files, and compiles them to scripts.
//
// Where the format leaves a thing open, a pattern plays as on libbulletml, which
// the published files were written for. Its frame, in which 180° is down at the
// player, is turned a quarter, so that a BulletML direction is a fixed.Angle as
// it stands.
package bulletml

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/sortie-engine/sortie/internal/suggest"
)

// Limits of a file.
const (
	MaxFileSize = 1 << 20
	maxDepth    = 64 // of elements, and of references
)

type element struct {
	name, label, mode string // mode is the attribute "type"
	line              int
	text              []byte
	children          []*element
}

// A mistake is a fault at a line of the file.
type mistake struct {
	line  int
	cause string
}

func (m *mistake) Error() string { return fmt.Sprintf("%d: %s", m.line, m.cause) }

func (e *element) errorf(format string, args ...any) error {
	return &mistake{e.line, fmt.Sprintf(format, args...)}
}

// grammar says what each element may hold, and its types. What holds no elements holds a formula.
var grammar = map[string]struct{ children, modes string }{
	"":                {children: "bulletml"},
	"bulletml":        {"action bullet fire", "none vertical horizontal"},
	"action":          {children: "repeat fire fireRef changeSpeed changeDirection accel wait vanish action actionRef"},
	"bullet":          {children: "direction speed action actionRef"},
	"fire":            {children: "direction speed bullet bulletRef"},
	"repeat":          {children: "times action actionRef"},
	"changeDirection": {children: "direction term"},
	"changeSpeed":     {children: "speed term"},
	"accel":           {children: "horizontal vertical term"},
	"actionRef":       {children: "param"},
	"bulletRef":       {children: "param"},
	"fireRef":         {children: "param"},
	"direction":       {modes: "aim absolute relative sequence"},
	"speed":           {modes: "absolute relative sequence"},
	"horizontal":      {modes: "absolute relative sequence"},
	"vertical":        {modes: "absolute relative sequence"},
}

// read returns the file's <bulletml> element.
func read(file []byte) (*element, error) {
	if len(file) > MaxFileSize {
		return nil, &mistake{1, fmt.Sprintf("the file is larger than %d bytes", MaxFileSize)}
	}
	d, text := newDecoder(file)
	open := []*element{{}}
	for {
		line, _ := d.InputPos()
		token, err := d.Token()
		if errors.Is(err, io.EOF) && len(open[0].children) == 1 {
			return open[0].children[0], nil
		}
		if err != nil {
			return nil, notXML(err, line, text)
		}
		parent := open[len(open)-1]
		switch t := token.(type) {
		case xml.StartElement:
			e, err := parent.add(t, line)
			if err != nil {
				return nil, err
			}
			if len(open) > maxDepth {
				return nil, e.errorf("elements nest more than %d deep", maxDepth)
			}
			open = append(open, e)
		case xml.EndElement:
			open = open[:len(open)-1]
		case xml.CharData:
			parent.text = append(parent.text, t...)
		}
	}
}

func (e *element) add(start xml.StartElement, line int) (*element, error) {
	child := &element{name: start.Name.Local, line: line}
	if allowed := strings.Fields(grammar[e.name].children); !slices.Contains(allowed, child.name) {
		if e.name == "" {
			return nil, child.errorf("this is no BulletML file: it begins with <%.40s>, not <bulletml>", child.name)
		}
		return nil, child.errorf("<%s> cannot hold <%.40s>%s", e.name, child.name, hint(child.name, allowed))
	}
	if err := child.setAttributes(start.Attr); err != nil {
		return nil, err
	}
	if modes := strings.Fields(grammar[child.name].modes); child.mode != "" && !slices.Contains(modes, child.mode) {
		return nil, child.errorf("<%s> cannot have the type %.40q%s", child.name, child.mode, hint(child.mode, modes))
	}
	e.children = append(e.children, child)
	return child, nil
}

// setAttributes takes the label and the type. It passes over any other
// attribute, unless that looks like one of the two.
func (e *element) setAttributes(attributes []xml.Attr) error {
	fields, seen := map[string]*string{"label": &e.label, "type": &e.mode}, map[string]bool{}
	for _, a := range attributes {
		name, lower := a.Name.Local, strings.ToLower(a.Name.Local)
		near, isNear := suggest.Nearest(lower, []string{"label", "type"})
		switch {
		case a.Name.Space != "" || e.name == "bulletml" && lower != "type":
		case seen[name]:
			return e.errorf("<%s> has the attribute %q twice", e.name, name)
		case fields[name] != nil:
			*fields[name], seen[name] = strings.TrimSpace(a.Value), true
		case isNear && len(name) > 2 && near[0] == lower[0]:
			return e.errorf("<%s> has no attribute %.40q: did you mean %q?", e.name, name, near)
		}
	}
	return nil
}

func hint(name string, known []string) string {
	if near, ok := suggest.Nearest(name, known); ok {
		return fmt.Sprintf(": did you mean %.40q?", near)
	}
	return ""
}

// all returns the children that have one of the names.
func (e *element) all(names ...string) (found []*element) {
	for _, c := range e.children {
		if slices.Contains(names, c.name) {
			found = append(found, c)
		}
	}
	return found
}
