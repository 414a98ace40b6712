package bulletml

import (
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/systems/script/internal/flow"
)

// frame is BulletML's unit of time.
const frame = fixed.Second / 60

// The words that all the steps of a thread share.
const (
	lastHeading = iota // 1 + that of the last shot, or 0
	lastSpeed
	hasSpeed
	busy  // the time until what a top action has set going is over
	pullX // the time for which an <accel> goes on
	pullY
	sharedWords
)

func eval(f *formula, r *flow.Run) number { return f.eval(r.Scope.Params, r.Rand) }

// pass works arguments out into to, which is not params.
func pass(to []int64, args []*formula, params []int64, r *flow.Run) {
	for i := range to {
		to[i] = int64(one)
		if i < len(args) {
			to[i] = int64(args[i].eval(params, r.Rand))
		}
	}
}

// sideBySide makes n run the top actions until one vanishes, or the first has
// ended, or if whole all have. What they were changing in the course then stays as it is.
func sideBySide(n flow.Node, tops []*flow.Node, whole bool) *flow.Node {
	n.Children, n.Parallel, n.Timed = tops, true, true
	n.Run = func(r *flow.Run, mem []int64, dt fixed.Duration) (fixed.Duration, bool) {
		ended := 0
		r.Scope.Vanished = false
		for _, top := range tops {
			if _, done := top.Run(r, mem, dt); done {
				ended++
			}
			mem = mem[top.Words():]
		}
		done := r.Scope.Vanished || ended == len(tops) || ended > 0 && !whole
		if done && r.Course != nil {
			now := r.Course.Now()
			*r.Course = wire.Course{Heading: now.Heading, Speed: now.Speed, Drift: now.Drift}
		}
		return 0, done
	}
	return flow.Make(n)
}

// occupy keeps a top action from ending for some frames. A bullet needs no such care.
func occupy(r *flow.Run, inBullet bool, frames int64) {
	if !inBullet {
		r.Scope.Shared[busy] = max(r.Scope.Shared[busy], frames*int64(frame))
	}
}

// thread runs a top action, or all of a bullet's. Its words are the bullet's
// parameters, and then the shared ones.
func thread(params int, body *flow.Node) *flow.Node {
	branch, own := flow.Branch(body), params+sharedWords
	return flow.Make(flow.Node{Name: "thread", Own: own, Children: []*flow.Node{branch},
		Run: func(r *flow.Run, mem []int64, dt fixed.Duration) (fixed.Duration, bool) {
			shared := mem[params:own]
			r.Scope.Params, r.Scope.Shared, r.Scope.Again = mem[:params], shared, nil
			shared[busy] = max(shared[busy]-int64(dt), 0)
			endPulls(r, shared[pullX:], dt)
			t, done := branch.Run(r, mem[own:], dt)
			if shared[busy] > 0 || shared[pullX] > 0 || shared[pullY] > 0 {
				return 0, false
			}
			return t, done
		},
	})
}

// endPulls counts down each axis of an <accel>, since a course's Pull has no end of its own.
func endPulls(r *flow.Run, left []int64, dt fixed.Duration) {
	for axis := range left {
		if left[axis] <= 0 || r.Course == nil {
			left[axis] = 0
			continue
		}
		left[axis] = max(left[axis]-int64(dt), 0)
		if left[axis] == 0 {
			*r.Course = r.Course.Now()
			*along(&r.Course.Pull, axis) = 0
		}
	}
}

func along(v *fixed.Velocity, axis int) *fixed.Speed {
	if axis == 0 {
		return &v.X
	}
	return &v.Y
}

// called runs an action with parameters of its own, and begins it anew at a jump.
// Its words say whether it has begun, and hold the parameters.
func called(this *call, params int, args []*formula, body *flow.Node) *flow.Node {
	return flow.Make(flow.Node{Name: "action", Own: 1 + params, Children: []*flow.Node{body},
		Run: func(r *flow.Run, mem []int64, dt fixed.Duration) (fixed.Duration, bool) {
			outer, own, rest := r.Scope.Params, mem[1:1+params], mem[1+params:]
			if mem[0] == 0 {
				mem[0] = 1
				pass(own, args, outer, r)
			}
			for {
				r.Scope.Params = own
				t, done := r.Do(body, rest, dt)
				r.Scope.Params = outer
				if r.Scope.Again != this {
					return t, done
				}
				r.Scope.Again, dt = nil, r.Scope.Left
				copy(own, r.Scope.Args[:])
				body.Clear(rest)
			}
		},
	})
}

// jump stops all the steps up to an action, which then begins anew.
func jump(to *call, args []*formula) *flow.Node {
	return flow.Make(flow.Node{Name: "again", Run: func(r *flow.Run, _ []int64, dt fixed.Duration) (fixed.Duration, bool) {
		pass(r.Scope.Args[:], args, r.Scope.Params, r)
		r.Scope.Again, r.Scope.Left = to, dt
		return 0, false
	}})
}
