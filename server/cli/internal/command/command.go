// Package command is the commands of package cli, a file for each with its flags.
package command

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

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
	Export  exportCommand  `cmd:"" help:"Write the game in this folder as a web page that needs no server."`
	Bots    botsCommand    `cmd:"" help:"Play load bots against a server, and report what they saw."`
	Sim     simCommand     `cmd:"" help:"Play bots in-process at full speed, and report the result or the balance."`
	Trace   traceCommand   `cmd:"" aliases:"pattern" help:"Draw what an enemy, a stage, a weapon or a BulletML file does, or print it as CSV."`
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

// Run runs the command that args name, and returns the exit status.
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
		e := &env{ctx: ctx, args: args, stdout: stdout, stderr: stderr, plugins: plugins, warnings: checkEnvironment(command, os.Environ())}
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
