package api_test

import (
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

const module = "github.com/sortie-engine/sortie/"

func TestGoNames(t *testing.T) {
	var lines []string
	for _, p := range publicPackages(t) {
		for _, name := range p.Scope().Names() {
			if object := p.Scope().Lookup(name); object.Exported() {
				for _, line := range describe(object) {
					lines = append(lines, strings.TrimPrefix(p.Path(), module)+": "+line)
				}
			}
		}
	}
	for _, line := range lines {
		if strings.Contains(line, "internal/") {
			t.Errorf("a private type shows: %s", line)
		}
	}
	check(t, "go.txt", lines)
}

func publicPackages(t *testing.T) (public []*types.Package) {
	list := exec.Command("go", "list", "-export", "-f", `{{if ne .Name "main"}}{{.ImportPath}} {{.Export}}{{end}}`, module+"...")
	list.Stderr = os.Stderr
	out, err := list.Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(out)) {
		path, file, _ := strings.Cut(strings.TrimSpace(line), " ")
		if path == "" || strings.Contains(path, "/internal") {
			continue
		}
		p, err := importer.ForCompiler(token.NewFileSet(), "gc", func(string) (io.ReadCloser, error) { return os.Open(file) }).Import(path)
		if err != nil {
			t.Fatal(err)
		}
		public = append(public, p)
	}
	return public
}

// The names of parameters and results are free to change.
var (
	parameterName = regexp.MustCompile(`(\(|, )\w+ `)
	onlyResult    = regexp.MustCompile(`\) \(([^,]+)\)$`)
)

// describe returns one line for each thing about an object that a program can rely on.
func describe(object types.Object) (lines []string) {
	show := func(t types.Type) string {
		return types.TypeString(t, func(p *types.Package) string {
			if p == object.Pkg() {
				return ""
			}
			return strings.TrimPrefix(p.Path(), module)
		})
	}
	showUse := func(t types.Type) string {
		return onlyResult.ReplaceAllString(parameterName.ReplaceAllString(show(t), "$1"), ") $1")
	}
	add := func(format string, args ...any) { lines = append(lines, fmt.Sprintf(format, args...)) }
	name, of := object.Name(), object.Type()
	switch object.(type) {
	case *types.Const:
		add("const %s %s", name, show(of))
		return lines
	case *types.Var:
		add("var %s %s", name, showUse(of))
		return lines
	case *types.Func:
		add("func %s%s", name, strings.TrimPrefix(showUse(of), "func"))
		return lines
	}
	if alias, ok := of.(*types.Alias); ok {
		add("type %s = %s", show(alias), showUse(alias.Rhs()))
		return lines
	}
	if s, ok := of.Underlying().(*types.Struct); ok {
		add("type %s struct", show(of))
		for field := range s.Fields() {
			if field.Exported() {
				add("field %s.%s %s", name, field.Name(), showUse(field.Type()))
			}
		}
	} else {
		add("type %s %s", show(of), showUse(of.Underlying())) // an interface whole, since a new method breaks those who implement it
	}
	byValue := types.NewMethodSet(of)
	for method := range types.NewMethodSet(types.NewPointer(of)).Methods() {
		m, star := method.Obj(), ""
		if byValue.Lookup(m.Pkg(), m.Name()) == nil {
			star = "*"
		}
		if m.Exported() {
			add("method (%s%s) %s%s", star, name, m.Name(), strings.TrimPrefix(showUse(method.Type()), "func"))
		}
	}
	return lines
}
