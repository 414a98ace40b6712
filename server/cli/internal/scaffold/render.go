package scaffold

import (
	"bytes"
	"embed"
	"io/fs"
	"strings"
	"text/template"

	"github.com/sortie-engine/sortie/internal/limit"
)

// The files' names are fixed, since Go reads meaning into names such as
// space_test.go and robot_arm.go.
//
//go:embed templates
var templates embed.FS

// names are the forms of the user's name that the templates use.
type names struct {
	Name, Var, State, Title string
	// Plugin is a game's own, which no part of the game can have.
	Plugin string
}

func namesFor(name string) names {
	var words []string
	for word := range strings.FieldsFuncSeq(name, func(c rune) bool { return c == '-' || c == '_' }) {
		words = append(words, strings.ToUpper(word[:1])+word[1:])
	}
	camel, plugin := strings.Join(words, ""), "game-"+name
	return names{
		Name: name, Var: camel, State: name[:1] + camel[1:] + "State",
		Title: strings.Join(words, " "), Plugin: plugin[:min(len(plugin), limit.NameLength)],
	}
}

// render returns the module's files by path. Those that are no template are copied.
func (t Template) render(name string) (map[string][]byte, error) {
	root, files := "templates/"+string(t), map[string][]byte{}
	err := fs.WalkDir(templates, root, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		file, isTemplate := strings.CutSuffix(strings.TrimPrefix(path, root+"/"), ".tmpl")
		if !isTemplate {
			files[file], err = templates.ReadFile(path)
			return err
		}
		var b bytes.Buffer
		err = template.Must(template.ParseFS(templates, path)).Execute(&b, namesFor(name))
		files[file] = b.Bytes()
		return err
	})
	return files, err
}
