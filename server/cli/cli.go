// Package cli is the sortie command line as a library. A studio's main is one
// call with its plugins, and has every command:
//
//	func main() { cli.Main(Wasp, Hive) }
//
// For a game of its own, with a title, tuning and assets, it passes a game.Design.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"syscall"

	"github.com/alecthomas/kong"

	"github.com/sortie-engine/sortie/ecs"
)

// Exit statuses.
const (
	exitDone   = 0
	exitFailed = 1
	exitUsage  = 2
)

// commands is the root of the command line. Each command is a file, with a
// struct of its flags, a method Run(*env) error, and a method Help() string
// that ends with an example.
type commands struct {
	Serve   serveCommand   `cmd:"" help:"Run a server."`
	Dev     devCommand     `cmd:"" help:"Serve the game in this folder, and change it in mid-fight at each save."`
	Bots    botsCommand    `cmd:"" help:"Play load bots against a server, and report what they saw."`
	Sim     simCommand     `cmd:"" help:"Play bots in-process at full speed, and report the result or the balance."`
	Trace   traceCommand   `cmd:"" help:"Print one enemy's flight and shots, as CSV or as a picture."`
	Pattern patternCommand `cmd:"" help:"Draw a BulletML file, or print where its bullets are."`
	Tuning  tuningCommand  `cmd:"" help:"Print every number of the rules, as a tuning file."`
	Systems systemsCommand `cmd:"" help:"Print the order of a tick."`
	New     newCommand     `cmd:"" help:"Start something new, in a module of its own."`
	Replay  replayCommand  `cmd:"" help:"Describe, verify or watch a recorded match."`
	Nodes   nodesCommand   `cmd:"" help:"List the nodes of a cluster, with their load."`
	Token   tokenCommand   `cmd:"" help:"Mint a join token."`
	Version versionCommand `cmd:"" help:"Print the build, and the versions of the protocol, replays and rules."`
}

const description = `An authoritative server for co-op 2D shooters, and its tools.

Example: run "sortie serve", then open the address that it prints, or run "sortie bots --players 8".

Every flag can also be set in the environment, as SORTIE_<FLAG>. The exit status is 0 for done, 1 for failed and 2 for wrong usage.`

// Main runs the command that the program's arguments name, with the given
// plugins, and exits. The first SIGINT or SIGTERM asks the command to finish,
// and a second ends it now.
func Main(plugins ...ecs.Plugin) {
	// The server reports small UDP buffers in its own log, and clients need no large ones.
	_ = os.Setenv("QUIC_GO_DISABLE_RECEIVE_BUFFER_WARNING", "true")
	// Segmentation offload takes a 20 KiB buffer for each packet, and nearly all of ours go alone.
	// Congestion marks cost each packet a control message, and a player's flow is too thin to gain by them.
	for _, name := range []string{"QUIC_GO_DISABLE_GSO", "QUIC_GO_DISABLE_ECN"} {
		if _, set := os.LookupEnv(name); !set {
			_ = os.Setenv(name, "true")
		}
	}
	ctx, finish := context.WithCancel(context.Background())
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	go func() {
		<-signals
		finish()
		<-signals
		os.Exit(exitFailed)
	}()
	os.Exit(Run(ctx, os.Args[1:], os.Stdout, os.Stderr, plugins...))
}

// Run is Main for tests and larger programs. It returns the exit status. When
// ctx ends, the command finishes as it would on a signal.
func Run(ctx context.Context, args []string, stdout, stderr io.Writer, plugins ...ecs.Plugin) int {
	if len(args) == 0 {
		Run(ctx, []string{"--help"}, stderr, stderr)
		return exitUsage
	}
	switch args[0] { // as other programs spell them
	case "help":
		args = append(slices.Clone(args[1:]), "--help")
	case "--version":
		args = append([]string{"version"}, args[1:]...)
	}
	helped := false
	parser := kong.Must(new(commands),
		kong.Name("sortie"), kong.Description(description), kong.DefaultEnvars("SORTIE"), limitDefaults(),
		kong.Writers(stdout, stderr), kong.Exit(func(int) { helped = true }),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, FlagsLast: true}))
	keepFromDev(parser.Model, args)
	command, err := parser.Parse(args)
	switch {
	case helped:
		return exitDone
	case err != nil:
		err = usageError{err}
	default:
		e := &env{ctx: ctx, stdout: stdout, stderr: stderr, plugins: plugins, warnings: checkEnvironment(command, os.Environ())}
		if len(plugins) == 0 {
			e.warnings = append(e.warnings, checkFolder(command)...)
		}
		if command.Selected().Name != "serve" { // which has a log for them
			for _, warning := range e.warnings {
				fmt.Fprintf(stderr, "sortie: warning: %s\n", warning)
			}
		}
		if e.rules, err = programRules(plugins); err == nil {
			err = command.Run(e)
		}
	}

	if _, ok := errors.AsType[usageError](err); ok {
		fmt.Fprintf(stderr, "sortie: %v (see --help)\n", err)
		return exitUsage
	}
	if err != nil {
		fmt.Fprintf(stderr, "sortie: %v\n", err)
		return exitFailed
	}
	return exitDone
}

// A usageError is a mistake on the command line.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }
