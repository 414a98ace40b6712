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
	packages := publicPackages(t)
	aliases := publicAliases(packages)
	for _, p := range packages {
		before := len(lines)
		for _, name := range p.Scope().Names() {
			if object := p.Scope().Lookup(name); object.Exported() {
				for _, line := range describe(object, aliases) {
					lines = append(lines, strings.TrimPrefix(p.Path(), module)+": "+line)
				}
			}
		}
		t.Logf("%5d %s", len(lines)-before, strings.TrimPrefix(p.Path(), module))
	}
	t.Logf("%5d exported names, with fields and methods", len(lines))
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

// publicAliases returns the alias by which users know a private type, by that type's full name.
func publicAliases(packages []*types.Package) map[string]types.Object {
	aliases := map[string]types.Object{}
	for _, p := range packages {
		for _, name := range p.Scope().Names() {
			object := p.Scope().Lookup(name)
			alias, ok := object.(*types.TypeName)
			if !ok || !alias.IsAlias() || !alias.Exported() {
				continue
			}
			if named, ok := types.Unalias(alias.Type()).(*types.Named); ok {
				if private := privateName.FindString(strings.TrimPrefix(named.String(), module)); private != "" && aliases[private] == nil {
					aliases[private] = object
				}
			}
		}
	}
	return aliases
}

var privateName = regexp.MustCompile(`[\w/]*internal/[\w/]+\.\w+`)

// The names of parameters and results are free to change.
var (
	parameterName = regexp.MustCompile(`(\(|, )\w+ `)
	onlyResult    = regexp.MustCompile(`\) \(([^,]+)\)$`)
)

// describe returns one line for each thing about an object that a program can rely on.
// A private type that has a public alias is described under that name.
func describe(object types.Object, aliases map[string]types.Object) (lines []string) {
	qualify := func(p *types.Package) string {
		if p.Path() == object.Pkg().Path() {
			return ""
		}
		return strings.TrimPrefix(p.Path(), module)
	}
	show := func(t types.Type) string {
		return privateName.ReplaceAllStringFunc(types.TypeString(t, qualify), func(private string) string {
			if alias := aliases[private]; alias != nil {
				return strings.TrimPrefix(qualify(alias.Pkg())+"."+alias.Name(), ".")
			}
			return private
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
	if alias, ok := of.(*types.Alias); ok && show(alias) != show(alias.Rhs()) {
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
