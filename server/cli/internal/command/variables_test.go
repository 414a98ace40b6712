package command

import (
	"context"
	"io"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
)

// runAndFinish runs a command that has been signalled already, so that a server stops at once.
func runAndFinish(t *testing.T, args ...string) (status int, stderr string) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	if args[0] == "serve" {
		args = append([]string{"serve", "--listen=127.0.0.1:0", "--admin=", "--data", t.TempDir()}, args[1:]...)
		cancel()
	}
	var errs strings.Builder
	return Run(ctx, args, io.Discard, &errs), errs.String()
}

func TestAnEmptySecretMakesNoOpenServer(t *testing.T) {
	for flag, variable := range map[string]string{"--join-key": "SORTIE_JOIN_KEY", "--token-audience": "SORTIE_TOKEN_AUDIENCE"} {
		t.Run(variable, func(t *testing.T) {
			refused := func(args ...string) {
				if status, errs := runAndFinish(t, args...); status != exitUsage || !strings.Contains(errs, variable+", is empty") {
					t.Errorf("%q: status %d, %s", args, status, errs)
				}
			}
			refused("serve", flag, "")
			refused("serve", flag+"=")
			t.Setenv(variable, "")
			refused("serve")
		})
	}
}

func TestAMisspeltSettingIsNamedButNeverShown(t *testing.T) {
	for setting, want := range map[string]string{
		"SORTIE_JOINKEY=hunter2":              "did you mean SORTIE_JOIN_KEY?",
		"SORTIE_JOIN_KEY_FILE=hunter2":        "did you mean SORTIE_JOIN_KEY?",
		"sortie_join_key=hunter2":             "did you mean SORTIE_JOIN_KEY?",
		"SORTIE_MAX_PLAYER=hunter2":           "did you mean SORTIE_MAX_PLAYERS?",
		"SORTIE_QWERTYUIOP=hunter2":           "is not a setting",
		"SORTIE_MATCHES=3":                    "", // another command's
		"SORTIE_NATS_SERVICE_HOST=192.0.2.1":  "",
		"SORTIE_PORT=udp://192.0.2.1:4242":    "",
		"SORTIE_PORT_4242_UDP_ADDR=192.0.2.1": "",
	} {
		name, value, _ := strings.Cut(setting, "=")
		t.Run("", func(t *testing.T) {
			t.Setenv(name, value)
			for _, command := range []string{"serve", "version"} {
				status, errs := runAndFinish(t, command)
				if status != exitDone || strings.Contains(errs, name) != (want != "") || !strings.Contains(errs, want) || strings.Contains(errs, "hunter2") {
					t.Errorf("%s: status %d, %s", command, status, errs)
				}
			}
		})
	}
}

func TestTheServersSettingsDoNoHarmElsewhere(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, value := range []string{"true", "1", "False", "no", "match.replay"} {
		t.Setenv("SORTIE_RECORD", value)
		status, errs := runAndFinish(t, "sim", "--ticks=3")
		if _, err := os.Stat(value); status != exitDone || (err == nil) != (value == "match.replay") {
			t.Errorf("%s: status %d, file %v, %s", value, status, err, errs)
		}
	}
	t.Setenv("SORTIE_RECORD", "true")
	runAndFinish(t, "sim", "--ticks=3", "--record=typed")
	if _, err := os.Stat("typed"); err != nil {
		t.Error(err)
	}
	for value, ignored := range map[string]bool{":4242": true, "0.0.0.0:4242": true, "127.0.0.1:0": false} {
		t.Setenv("SORTIE_LISTEN", value)
		if _, errs := runAndFinish(t, "replay", "watch", "missing"); strings.Contains(errs, "SORTIE_LISTEN is taken to be for serve") != ignored {
			t.Errorf("%s: %s", value, errs)
		}
	}
}

func TestALimitThatWouldOverflowIsRefused(t *testing.T) {
	for _, flag := range []string{"--max-players", "--max-spectators", "--max-connections-per-address", "--max-message-rate"} {
		if status, errs := runAndFinish(t, "serve", flag+"=9223372036854775807"); status == exitDone || !strings.Contains(errs, "too large") {
			t.Errorf("%s: status %d, %s", flag, status, errs)
		}
	}
}

func TestDevTakesNoLiveServersSettings(t *testing.T) {
	t.Chdir(t.TempDir())
	// Each of these would stop a server that obeyed it.
	names := strings.Fields("NATS LISTEN HEALTH DOMAIN CERT JOIN_KEY ALLOW_ORIGIN TRUSTED_PROXY MAX_ROOMS")
	for _, name := range names {
		t.Setenv(envPrefix+name, "%")
	}
	if status, errs := runAndFinish(t, "serve", "--dev=run"); status != exitDone {
		t.Errorf("status %d, %s", status, errs)
	}
	t.Setenv("SORTIE_MAX_ROOMS", "1")
	t.Setenv("SORTIE_JOIN_KEY", "file")
	_, errs := runAndFinish(t, "dev")
	for _, name := range names {
		if !strings.Contains(errs, envPrefix+name+" is taken to be for serve") {
			t.Errorf("no warning of %s in %s", name, errs)
		}
	}
	if _, errs := runAndFinish(t, "serve", "--dev=run", "--nats=nats://127.0.0.1:0"); !strings.Contains(errs, "cannot join a cluster") {
		t.Error(errs)
	}
	t.Setenv("SORTIE_SPAWN", "nobody")
	if _, errs := runAndFinish(t, "serve", "--dev=check"); !strings.Contains(errs, "nobody") {
		t.Errorf("a setting for trying things is ignored: %s", errs)
	}
}

// One variable sets a flag of every command, so a name must not mean two things.
func TestAFlagHasOneTypeInEveryCommand(t *testing.T) {
	types := map[string]reflect.Type{}
	_ = kong.Visit(kong.Must(new(commands), limitDefaults()).Model, func(node kong.Visitable, next kong.Next) error {
		if flag, ok := node.(*kong.Flag); ok && meantForServe[flag.Name] == nil {
			of := flag.Target.Type()
			if of.Kind() == reflect.Pointer {
				of = of.Elem()
			}
			if first := types[flag.Name]; first != nil && first != of {
				t.Errorf("--%s is a %v in one command, and a %v in another", flag.Name, first, of)
			}
			types[flag.Name] = of
		}
		return next(nil)
	})
	if types["health"] != reflect.TypeFor[string]() {
		t.Errorf("--health is a %v, want an address", types["health"])
	}
}
