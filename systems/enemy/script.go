package enemy

import (
	"fmt"
	"reflect"

	"github.com/sortie-engine/sortie/systems/script"
)

// Call is a step of a script that calls f as a hook is called. It takes no time.
func Call[S any](f func(e Enemy, s *S)) script.Step {
	return script.Call(func(a script.Actor) { f(acting[S](a)) })
}

// When is a script's condition on an enemy and its state.
func When[S any](f func(e Enemy, s *S) bool) script.Condition {
	return script.When(func(a script.Actor) bool { return f(acting[S](a)) })
}

// Each is an option of script.Formation and script.Spawn that gives each member,
// numbered from 0, its starting values. Its Born hook runs after f.
func Each[S any](f func(e Enemy, s *S, i int)) script.Option {
	return script.Each(func(a script.Actor, i int) {
		e, s := acting[S](a)
		f(e, s, i)
	})
}

func acting[S any](a script.Actor) (Enemy, *S) {
	e, ok := Get(a.World(), a.Entity)
	if !ok {
		panic("a script calls a function of package enemy on what is no enemy")
	}
	s := StateOf[S](e)
	if s == nil {
		panic(fmt.Errorf("a script takes the state of %q to be a %v, which it is not", e.Kind().Name(), reflect.TypeFor[S]()))
	}
	return e, s
}
