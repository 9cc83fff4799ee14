package explore

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/ebipilot/ebipilot/rpc"
)

func holdOf(name string, at, ticks int64) action {
	return action{control: key(name), At: at, Ticks: ticks}
}

func TestWhereTwoPlansPart(t *testing.T) {
	swipe := action{control: control{Kind: swipeKind}, At: 10, Ticks: 30}
	slowSwipe := swipe
	slowSwipe.Ticks++
	tests := []struct {
		name string
		a, b []action
		want int64
	}{
		{name: "nowhere", a: []action{holdOf("A", 10, 5)}, b: []action{holdOf("A", 10, 5)}, want: 100},
		{name: "at one more action", a: []action{holdOf("A", 10, 5)}, want: 10},
		{name: "at the earlier of two", a: []action{holdOf("A", 10, 5)}, b: []action{holdOf("B", 7, 5)}, want: 7},
		{name: "before a release", a: []action{holdOf("A", 10, 50)}, b: []action{holdOf("A", 10, 20)}, want: 29},
		{
			name: "where a hold is overridden",
			a:    []action{holdOf("A", 10, 50), holdOf("A", 15, 1)},
			b:    []action{holdOf("A", 10, 60), holdOf("A", 15, 1)},
			want: 15,
		},
		{name: "at a swipe of another speed", a: []action{swipe}, b: []action{slowSwipe}, want: 10},
	}
	for _, test := range tests {
		a := plan{Actions: test.a, Ticks: 100}
		b := plan{Actions: test.b, Ticks: 120}
		there := a.agreesFor(b)
		back := b.agreesFor(a)
		if there != test.want || back != test.want {
			t.Errorf("%s: got %d and %d, want %d", test.name, there, back, test.want)
		}
	}
}

func TestARetimedHoldLastsWhatIsLeftOfIt(t *testing.T) {
	played := plan{Actions: []action{holdOf("A", 10, 50), holdOf("B", 12, 50)}, Ticks: 20}
	wanted := plan{Actions: []action{holdOf("A", 10, 50), holdOf("B", 12, 11)}, Ticks: 90}
	want := []rpc.Gesture{rpc.Input{Key: "B", DurationTicks: 3, Async: true}}
	if got := played.retimed(wanted); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
}

func TestStopsAreFewInOrderAndAtRest(t *testing.T) {
	for seed := range uint64(100) {
		random := rand.New(rand.NewPCG(seed, 0))
		p := generatePlan(seed, 3000, Bounds{}, everyDevice())
		from := random.Int64N(p.Ticks)
		stops := stopsOn(p, from, segmentTicks+random.Int64N(200))
		if len(stops) > 8 || !slices.IsSorted(append(append([]int64{from}, stops...), p.Ticks)) {
			t.Fatalf("seed %d: from %d of %d the stops are %v", seed, from, p.Ticks, stops)
		}
		for _, a := range p.Actions {
			isUnderWay := func(stop int64) bool { return a.At < stop && stop < a.At+gesture(a).duration() }
			if !a.isHold() && slices.ContainsFunc(stops, isUnderWay) {
				t.Fatalf("seed %d: %+v is under way at one of %v", seed, a, stops)
			}
		}
	}
	if got := stopsOn(plan{Ticks: 1000}, 200, 100); !slices.Equal(got, []int64{600, 800, 900, 1000}) {
		t.Errorf("the stops on an empty plan are %v", got)
	}
}
