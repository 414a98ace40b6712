package bots

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/net/client"
	"github.com/sortie-engine/sortie/net/wire"
)

// joinersAtOnce stays below the length of the server's accept queue.
const joinersAtOnce = 16

// Options say how many bots join which server.
type Options struct {
	Address string
	Players int
	// Client is each bot's options, but for its name.
	Client client.Options
	// Token, if set, returns the join token of the bot with a name.
	Token func(name string) string
	// Idle bots never say ready.
	Idle bool
	// Skilled bots play as those of package sim do.
	Skilled bool
	// Joined, if set, is called as each bot is admitted or refused.
	Joined func()
}

// A Crowd is bots that have joined, and are playing.
type Crowd struct {
	options Options
	pool    client.Pool
	running sync.WaitGroup
	delays  [delayBuckets]atomic.Int64
	allLost chan struct{}

	mu      sync.Mutex
	bots    []*bot
	summary Summary
	matches map[match]bool
}

type match struct {
	room   string
	number uint32
}

// Join brings in the bots. Refusals are counted; any other failure is an error.
func Join(ctx context.Context, o Options) (*Crowd, error) {
	c := &Crowd{options: o, matches: map[match]bool{}, allLost: make(chan struct{})}
	c.summary.Refusals = map[wire.Reason]int{}
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	var next atomic.Int64
	var joiners sync.WaitGroup
	for range min(joinersAtOnce, o.Players) {
		joiners.Go(func() {
			for n := int(next.Add(1)); n <= o.Players && ctx.Err() == nil; n = int(next.Add(1)) {
				if err := c.join(ctx, n); err != nil {
					fail(err)
				}
			}
		})
	}
	joiners.Wait()
	if ctx.Err() != nil {
		c.leave()
		return nil, context.Cause(ctx)
	}
	go func() {
		c.running.Wait()
		close(c.allLost)
	}()
	return c, nil
}

func (c *Crowd) join(ctx context.Context, n int) error {
	options := c.options.Client
	options.Name = fmt.Sprint("Bot ", n)
	if c.options.Token != nil {
		options.Token = c.options.Token(options.Name)
	}
	options.OmitEntities = !c.options.Skilled
	joined, err := c.pool.Dial(ctx, c.options.Address, options)
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.options.Joined != nil {
		c.options.Joined()
	}
	if refused, ok := errors.AsType[*client.RefusedError](err); ok {
		c.summary.Refused++
		c.summary.Refusals[refused.Reason]++
		c.summary.Failure = err
		return nil
	}
	if err != nil {
		return err
	}
	b := &bot{Client: joined, crowd: c, random: rand.New(rand.NewPCG(uint64(n), 0)), cards: ecs.NewRand(uint64(n), "cards")}
	c.bots = append(c.bots, b)
	c.running.Go(b.run)
	return nil
}

// Size returns how many bots were admitted.
func (c *Crowd) Size() int { return len(c.bots) }

func (c *Crowd) delay(d time.Duration) {
	c.delays[min((d+time.Millisecond-1)/time.Millisecond, delayBuckets-1)].Add(1)
}

func (c *Crowd) note(room client.Room, number uint32) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.matches[match{room.Code, number}] = true
	c.summary.Wave = max(c.summary.Wave, room.Wave)
}

// Play measures the bots for a time, or until ctx ends or none is left, and
// then has them leave. It calls everySecond, if set, as time goes by.
func (c *Crowd) Play(ctx context.Context, duration time.Duration, everySecond func()) Summary {
	for i := range c.delays {
		c.delays[i].Store(0)
	}
	start, before := time.Now(), c.read()
	ctx, cancel := context.WithTimeout(ctx, duration)
	defer cancel()
	second := time.NewTicker(time.Second)
	defer second.Stop()
	for ctx.Err() == nil {
		select {
		case <-ctx.Done():
		case <-c.allLost:
			cancel()
		case <-second.C:
			if everySecond != nil {
				everySecond()
			}
		}
	}
	elapsed, after := time.Since(start), c.read()
	rooms := map[string]bool{}
	for _, b := range c.bots {
		rooms[b.Room().Code] = true
	}
	c.summary.InputDelayP50, c.summary.InputDelayP99 = c.quantile(0.5), c.quantile(0.99)
	c.leave()

	s := c.summary
	s.Joined, s.Rooms, s.Matches = len(c.bots), len(rooms), len(c.matches)
	s.measure(before, after, elapsed)
	return s
}

func (c *Crowd) read() []reading {
	readings := make([]reading, len(c.bots))
	for i, b := range c.bots {
		readings[i] = b.read()
	}
	return readings
}

// quantile returns the input delay, in milliseconds, that this share were within.
func (c *Crowd) quantile(share float64) float64 {
	var total, seen int64
	for i := range c.delays {
		total += c.delays[i].Load()
	}
	for ms := range c.delays {
		seen += c.delays[ms].Load()
		if float64(seen) >= share*float64(total) {
			return float64(ms)
		}
	}
	return 0
}

func (c *Crowd) leave() {
	for _, b := range c.bots {
		if err := b.Err(); err != nil {
			c.mu.Lock()
			c.summary.Lost++
			c.summary.Failure = err
			c.mu.Unlock()
		}
		_ = b.Close()
	}
	c.running.Wait()
}
