package proto

import "github.com/sortie-engine/sortie/internal/net/pack"

// A Tool is one of the things that a developer can do to a match.
type Tool uint8

// The tools.
const (
	ToolStep Tool = iota // pause, and run one tick
	ToolSlow             // slow motion, on or off
	ToolMark             // set the checkpoint
	ToolBack             // go back to it
)

// UseTool is a request that only a server under "sortie dev" takes.
type UseTool struct{ Tool Tool }

// Encode implements Message.
func (m *UseTool) Encode(w *pack.Writer) { begin(w, typeUseTool, 1); w.Int(int64(m.Tool)) }
func (m *UseTool) decode(l *pack.List)   { l.Need(1); m.Tool = Tool(l.Range(0, int64(ToolBack))) }

// MaxProblem is the most bytes in a Workbench's Problem.
const MaxProblem = 16 << 10

// Workbench says that the server takes UseTool, and how things stand.
type Workbench struct {
	Slow, Marked bool
	// Problem is a compiler's complaint or a panic's stack, or empty.
	Problem string
}

// Encode implements Message.
func (m *Workbench) Encode(w *pack.Writer) {
	begin(w, typeWorkbench, 3)
	w.Bool(m.Slow)
	w.Bool(m.Marked)
	w.String(m.Problem)
}

func (m *Workbench) decode(l *pack.List) {
	m.Slow, m.Marked, m.Problem = l.Bool(), l.Bool(), l.String(MaxProblem)
}
