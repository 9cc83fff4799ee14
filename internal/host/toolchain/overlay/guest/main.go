// Command guest stands in for a game and its agent in the tests of package
// stdpatch. It plays the scene that its argument names and prints what it saw.
package main

import (
	"context"
	cryptorand "crypto/rand"
	"errors"
	"fmt"
	"hash/maphash"
	"io"
	"maps"
	oldrand "math/rand"
	"math/rand/v2"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/ebipilot/ebipilot/internal/game/determinism"
	"github.com/ebipilot/ebipilot/internal/protocol/realtime"
)

var (
	started = time.Now()
	atInit  = rand.Uint64()
)

func main() {
	map[string]func(){
		"random": random, "crypto": crypto, "timers": timers, "waiting": waiting, "network": network, "spinner": spinner, "queue": queue,
	}[os.Args[1]]()
}

func say(name string, values ...any) { fmt.Println(append([]any{name}, values...)...) }

// ticks runs ticks of 10 ms as the agent does.
func ticks(n int, update func()) {
	determinism.Begin()
	for range n {
		determinism.Tick(10 * time.Millisecond)
		determinism.Enter()
		update()
		determinism.Leave()
	}
	determinism.Enter()
}

func random() {
	say("init", atInit)
	say("start", started.UnixNano())
	say("v1", oldrand.Int63())
	say("v2", rand.Uint64())
	say("maphash", maphash.String(maphash.MakeSeed(), "x"))

	onStack, words, shared := map[int]bool{}, map[string]bool{}, new(sync.Map)
	for i := range 100 {
		onStack[i], words[strconv.Itoa(i)] = true, true
		shared.Store(i, true)
	}
	var firsts []int
	for range 20 {
		for k := range onStack {
			firsts = append(firsts, k)
			break
		}
	}
	say("firsts", firsts)
	say("varies", len(slices.Compact(firsts)) > 1)
	say("words", slices.Collect(maps.Keys(words)))
	var order []any
	for k := range shared.Range {
		order = append(order, k)
	}
	say("sync.Map", order)

	a, b, picks := make(chan int), make(chan int), ""
	close(a)
	close(b)
	for range 64 {
		select {
		case <-a:
			picks += "a"
		case <-b:
			picks += "b"
		}
	}
	say("select", picks)

	var workers sync.WaitGroup
	sums := make([]uint64, 8)
	for i := range sums {
		workers.Go(func() {
			for range 10_000 {
				sums[i] += rand.Uint64()
			}
		})
	}
	workers.Wait()
	say("workers", sums)
}

func crypto() { say("text", cryptorand.Text()) }

func timers() {
	var slept, called atomic.Int64
	go func() {
		for {
			time.Sleep(25 * time.Millisecond)
			slept.Add(1)
		}
	}()
	var again func()
	again = func() {
		called.Add(1)
		time.AfterFunc(3*time.Millisecond, again)
	}
	time.AfterFunc(3*time.Millisecond, again)
	ticker, stopped, after := time.NewTicker(30*time.Millisecond), time.NewTimer(time.Millisecond), time.After(95*time.Millisecond)
	ctx, cancel := context.WithTimeout(context.Background(), 500*time.Millisecond)
	defer cancel()

	tick, ticked, expired := 0, 0, 0
	ticks(100, func() {
		tick++
		select {
		case <-ticker.C:
			ticked++
		default:
		}
		select {
		case at := <-after:
			say("after", tick, at.Sub(started))
		default:
		}
		if expired == 0 && ctx.Err() != nil {
			expired = tick
		}
	})
	say("elapsed", time.Since(started), time.Until(started), time.Now().UnixNano()-started.UnixNano())
	say("counts", slept.Load(), called.Load(), ticked, expired)
	say("stop", stopped.Stop(), len(stopped.C), stopped.Reset(time.Hour), stopped.Reset(time.Hour))
	realtime.Poll(30*time.Millisecond, time.Millisecond, func() bool { return false })
	say("paused", time.Since(started), slept.Load())
}

func waiting() {
	lap := func(name string, wait func()) {
		from := time.Now()
		wait()
		say(name, time.Since(from))
	}
	all := func() {
		lap("sleep", func() { time.Sleep(time.Hour) })
		lap("after", func() { <-time.After(time.Hour) })
		lap("worker", func() {
			var worker sync.WaitGroup
			worker.Go(func() { time.Sleep(time.Hour) })
			worker.Wait()
		})
		lap("spin", func() {
			for from := time.Now(); time.Since(from) < time.Millisecond; {
				continue
			}
		})
	}
	all()
	ticks(1, all)
	lap("absorbed", func() { ticks(100, func() { time.Sleep(4 * time.Millisecond) }) })
}

func network() {
	release := make(chan struct{})
	server := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/never" {
			<-release
		}
		<-realtime.NewTimer(50 * time.Millisecond).C
		_, _ = io.WriteString(w, "answer")
	}))
	defer server.Close()
	defer close(release)
	get := func(ctx context.Context, client *http.Client, path string) string {
		request, _ := http.NewRequestWithContext(ctx, http.MethodGet, server.URL+path, nil)
		response, err := client.Do(request)
		if timeout := net.Error(nil); errors.As(err, &timeout) && timeout.Timeout() {
			return "timeout"
		} else if err != nil {
			return err.Error()
		}
		defer func() { _ = response.Body.Close() }()
		body, _ := io.ReadAll(response.Body)
		return string(body)
	}

	ticks(1, func() {
		ctx, cancel := context.WithTimeout(context.Background(), time.Hour)
		defer cancel()
		say("deadline", get(ctx, server.Client(), "/"))

		answer := make(chan string)
		go func() { answer <- get(ctx, server.Client(), "/") }()
		select {
		case text := <-answer:
			say("race", text)
		case <-time.After(time.Hour):
			say("race", "timeout")
		}

		var polled atomic.Pointer[string]
		go func() { polled.Store(new(get(ctx, server.Client(), "/"))) }()
		for from := time.Now(); polled.Load() == nil && time.Since(from) < time.Minute; {
			time.Sleep(100 * time.Millisecond)
		}
		say("polled", polled.Load() != nil)

		impatient := *server.Client()
		impatient.Timeout = 20 * time.Millisecond
		from := time.Now()
		say("client", get(ctx, &impatient, "/never"), time.Since(from))

		brief, cancel := context.WithTimeout(ctx, 20*time.Millisecond)
		defer cancel()
		say("context", get(brief, server.Client(), "/never"))
	})
}

func spinner() {
	var loaded, turns atomic.Int64
	go func() {
		for range 20_000_000 {
			turns.Add(1)
		}
		loaded.Store(1)
	}()
	ticks(1, func() { say("loaded", loaded.Load(), determinism.Freed()) })
	go func() {
		for {
			turns.Add(1)
		}
	}()
	ticks(1000, func() {})
	say("freed", determinism.Freed())
}

// queue sets, moves and stops timers at random, and counts those that do not fire exactly when due.
func queue() {
	var mu sync.Mutex
	due, wrong, fired := make([]time.Duration, 200), 0, 0
	all := make([]*time.Timer, len(due))
	for i := range all {
		all[i] = time.AfterFunc(time.Hour, func() {
			mu.Lock()
			defer mu.Unlock()
			if fired++; due[i] != time.Since(started) {
				wrong++
			}
			due[i] = 0
		})
	}
	ticks(300, func() {
		mu.Lock()
		defer mu.Unlock()
		for range 10 {
			i, d := rand.N(len(all)), 1+rand.N(300*time.Millisecond)
			if due[i] != 0 && due[i] <= time.Since(started) {
				wrong++
			}
			if due[i] = 0; rand.N(4) == 0 {
				all[i].Stop()
			} else {
				due[i] = time.Since(started) + d
				all[i].Reset(d)
			}
		}
	})
	mu.Lock()
	defer mu.Unlock()
	say("queue", fired > 500, wrong)
}
