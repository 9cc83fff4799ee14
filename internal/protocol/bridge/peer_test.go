package bridge

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/ebipilot/ebipilot/rpc"
)

const (
	double Call[int, int] = "double"
	count  Notice[int]    = "count"
)

// connected returns two ends of one channel.
func connected(t *testing.T) (page, owner *Peer) {
	deliver := func(to **Peer) func([]byte) {
		return func(text []byte) {
			if err := (*to).Receive(text); err != nil {
				t.Errorf("%s: %v", text, err)
			}
		}
	}
	page = NewPeer(deliver(&owner))
	owner = NewPeer(deliver(&page))
	return page, owner
}

func wantKind(t *testing.T, err error, want rpc.Kind) {
	t.Helper()
	var failure *rpc.Error
	if !errors.As(err, &failure) || failure.Kind != want {
		t.Errorf("got %v, want an error of kind %s", err, want)
	}
}

func TestEachCallGetsItsOwnAnswer(t *testing.T) {
	page, owner := connected(t)
	ends := []*Peer{page, owner}
	for _, end := range ends {
		double.Serve(end, func(_ context.Context, n int) (int, error) { return 2 * n, nil })
	}
	var callers sync.WaitGroup
	for n := range 200 {
		callers.Go(func() {
			caller := ends[n%2]
			if got, err := double.Ask(t.Context(), caller, n); got != 2*n || err != nil {
				t.Errorf("twice %d is %d, %v", n, got, err)
			}
		})
	}
	callers.Wait()
	if page.IsCalling() || owner.IsCalling() {
		t.Error("an end still waits for an answer")
	}
}

func TestAFailureKeepsItsKindAndItsResult(t *testing.T) {
	page, owner := connected(t)
	double.Serve(owner, func(context.Context, int) (int, error) { return 7, rpc.Errorf(rpc.KindExpectation, "odd") })
	got, err := double.Ask(t.Context(), page, 1)
	wantKind(t, err, rpc.KindExpectation)
	if got != 7 {
		t.Errorf("the result is %d", got)
	}
}

func TestNoticesComeInOrder(t *testing.T) {
	page, owner := connected(t)
	var got []int
	count.Watch(owner, func(n int) { got = append(got, n) })
	want := []int{3, 1, 2}
	for _, n := range want {
		count.Send(page, n)
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

// serveUntilCancelled returns channels that are closed when a call has come, and when its context has ended.
func serveUntilCancelled(p *Peer, release <-chan struct{}) (started, cancelled chan struct{}) {
	started = make(chan struct{})
	cancelled = make(chan struct{})
	double.Serve(p, func(ctx context.Context, _ int) (int, error) {
		close(started)
		<-ctx.Done()
		close(cancelled)
		<-release
		return 0, nil
	})
	return started, cancelled
}

func TestACallerThatGivesUpCancelsTheServer(t *testing.T) {
	page, owner := connected(t)
	started, cancelled := serveUntilCancelled(page, t.Context().Done())
	ctx, giveUp := context.WithCancelCause(t.Context())
	reason := errors.New("no patience")
	go func() {
		<-started
		giveUp(reason)
	}()
	if _, err := double.Ask(ctx, owner, 1); !errors.Is(err, reason) {
		t.Errorf("got %v, want the caller's reason", err)
	}
	<-cancelled
	if !page.IsServing() {
		t.Error("the page has not answered yet, but says that it has")
	}
}

func TestClosingFailsCallsNowAndLater(t *testing.T) {
	page, owner := connected(t)
	started, _ := serveUntilCancelled(page, nil)
	go func() {
		<-started
		owner.Close()
	}()
	_, err := double.Ask(t.Context(), owner, 1)
	wantKind(t, err, rpc.KindExited)

	silent := NewPeer(func([]byte) {})
	silent.Close()
	_, err = double.Ask(t.Context(), silent, 1)
	wantKind(t, err, rpc.KindExited)
}

func TestUnknownAndBrokenMessages(t *testing.T) {
	page, owner := connected(t)
	_, err := double.Ask(t.Context(), page, 1)
	wantKind(t, err, rpc.KindMismatch)
	wantKind(t, owner.Receive([]byte(`{"name":"count","body":1}`)), rpc.KindMismatch)

	count.Watch(owner, func(n int) { t.Errorf("a broken notice gave %d", n) })
	for _, text := range []string{`{"name":"count","body":"one"}`, `{"name":`} {
		if err := owner.Receive([]byte(text)); err == nil {
			t.Errorf("%s is taken", text)
		}
	}
	// An answer or a cancellation may come after its call has ended.
	for _, text := range []string{`{"kind":"answer","id":9}`, `{"kind":"cancel","id":9}`} {
		if err := owner.Receive([]byte(text)); err != nil {
			t.Errorf("%s: %v", text, err)
		}
	}
}

func TestARefusalSaysThatItIsOfABrowser(t *testing.T) {
	for _, feature := range features {
		if message := feature.Refusal().Message; !strings.Contains(message, "browser") {
			t.Errorf("the refusal of %s is %q", feature.name, message)
		}
	}
}
