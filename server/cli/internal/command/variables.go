package command

import (
	"fmt"
	"net/netip"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/sortie-engine/sortie/internal/suggest"
)

const envPrefix = "SORTIE_"

// serviceLink matches what Kubernetes sets for each Service whose name starts with "sortie".
var serviceLink = regexp.MustCompile(`_SERVICE_(HOST|PORT)|_PORT_\d+_(TCP|UDP)|_PORT=(tcp|udp)://`)

// meantForServe has, for each flag that means something else to another command,
// a test of whether a value in the environment is the server's.
var meantForServe = map[string]func(value string) bool{
	// A file elsewhere, and a switch for serve.
	"record": func(value string) bool {
		_, err := strconv.ParseBool(value)
		return err == nil || slices.Contains([]string{"yes", "no"}, strings.ToLower(value))
	},
	// What opens a server to the world must not open a replay to it.
	"listen": func(value string) bool {
		at, _ := netip.ParseAddrPort(value)
		return !at.Addr().IsLoopback() && !strings.HasPrefix(value, "localhost:")
	},
}

// forDev says whether "sortie dev" takes a setting from the environment. Any
// other might open the build to the world, or join it to a live service.
func forDev(setting string) bool {
	return slices.Contains(strings.Fields("TUNING SPAWN WAVE INVULNERABLE PATTERN SEED LATENCY JITTER LOSS LOG_FORMAT"), setting)
}

// keepFromDev makes a server that "sortie dev" has started deaf to the other settings.
func keepFromDev(app *kong.Application, args []string) {
	if !slices.ContainsFunc(args, func(arg string) bool { return strings.HasPrefix(arg, "--dev=") }) {
		return
	}
	_ = kong.Visit(app.Node, func(node kong.Visitable, next kong.Next) error {
		if flag, ok := node.(*kong.Flag); ok && len(flag.Envs) > 0 && !forDev(strings.TrimPrefix(flag.Envs[0], envPrefix)) {
			flag.Tag.Envs = nil
		}
		return next(nil)
	})
}

// checkEnvironment undoes the settings that were meant for another command, and
// returns a warning for each of those and for each that no command has.
func checkEnvironment(command *kong.Context, environment []string) (warnings []string) {
	var known []string
	_ = kong.Visit(command.Model.Node, func(node kong.Visitable, next kong.Next) error {
		if flag, ok := node.(*kong.Flag); ok {
			for _, name := range flag.Envs {
				known = append(known, strings.TrimPrefix(name, envPrefix))
			}
		}
		return next(nil)
	})
	for _, setting := range environment {
		name, value, _ := strings.Cut(setting, "=")
		short, ours := strings.CutPrefix(strings.ToUpper(name), envPrefix)
		switch {
		case !ours || serviceLink.MatchString(setting):
		case name != envPrefix+short || !slices.Contains(known, short):
			warning := fmt.Sprintf("%+.80q is not a setting, and is ignored", name)
			if likely, ok := suggest.Nearest(strings.TrimSuffix(short, "_FILE"), known); ok {
				warning += "; did you mean " + envPrefix + likely + "?"
			}
			warnings = append(warnings, warning)
		case undoForServe(command, name, value), command.Selected().Name == "dev" && !forDev(short):
			warnings = append(warnings, fmt.Sprintf("%s is taken to be for serve, and is ignored; use the flag here", name))
		}
	}
	return warnings
}

// undoForServe gives a flag its default again if it has a value that was meant for serve.
func undoForServe(command *kong.Context, name, value string) bool {
	if command.Selected().Name == "serve" {
		return false
	}
	for _, flag := range command.Flags() {
		typed := slices.ContainsFunc(command.Path, func(p *kong.Path) bool { return p.Flag == flag })
		meant := meantForServe[flag.Name]
		if !typed && slices.Contains(flag.Envs, name) && meant != nil && meant(value) && flag.Target.Kind() == reflect.String {
			flag.Target.SetString(flag.Default)
			return true
		}
	}
	return false
}
