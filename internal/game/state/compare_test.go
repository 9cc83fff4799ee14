package state

import (
	"bytes"
	"errors"
	"reflect"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"unsafe"

	"github.com/ebipilot/ebipilot/internal/protocol/statetree"
)

type link struct {
	next *link
	held any
}

func linkTo(held any) *link { return &link{held: held} }

// chainTo returns a chain that is too deep to write out, with a value at its end.
func chainTo(held any) *link {
	head := linkTo(held)
	for range 3 * wholeDepth {
		head = &link{next: head}
	}
	return head
}

func wholeOf(root any) []byte { return gameAround(root).Whole() }

func uncompared(whole []byte) []string { return statetree.DescribeUnread(statetree.UnreadIn(whole)) }

// Each maker gives equal values, at other addresses, for equal arguments.
var valueMakers = map[string]func(n int) any{
	"int":        func(n int) any { return n },
	"float":      func(n int) any { return float32(n) },
	"complex":    func(n int) any { return complex(0, float64(n)) },
	"bool":       func(n int) any { return n == 1 },
	"bad UTF-8":  func(n int) any { return string([]byte{0xf0 + byte(n)}) },
	"pointer":    func(n int) any { return &n },
	"map key":    func(n int) any { return map[int]bool{n: true, 7: true, 8: false} },
	"map value":  func(n int) any { return map[[1]int]*int{{1}: &n, {2}: nil} },
	"lengths":    func(n int) any { return [][]int{make([]int, n), make([]int, 3-n)} },
	"long list":  func(n int) any { return append(make([]int, 5000), n) },
	"reflection": func(n int) any { return reflect.ValueOf([]int{n}) },
	"reflected field": func(n int) any {
		return reflect.ValueOf(&struct{ hidden []int }{[]int{n}}).Elem().Field(0)
	},
	"type in an interface": func(n int) any {
		type title struct{ age int }
		type credits struct{ age int }
		if n == 1 {
			return &title{age: 3}
		}
		return &credits{age: 3}
	},
	"atomic": func(n int) any {
		var a atomic.Pointer[int]
		a.Store(&n)
		return &a
	},
	"cycle": func(n int) any {
		ring := &link{held: n}
		ring.next = &link{next: ring}
		return ring
	},
	"cycle through an interface": func(n int) any {
		var self any
		self = [2]any{n, &self}
		return self
	},
}

func TestWholeSeesEveryKindAtAnyDepth(t *testing.T) {
	for name, build := range valueMakers {
		places := map[string]func(n int) []byte{
			"near": func(n int) []byte { return wholeOf(linkTo(build(n))) },
			"far":  func(n int) []byte { return wholeOf(chainTo(build(n))) },
		}
		for place, whole := range places {
			if !bytes.Equal(whole(1), whole(1)) {
				t.Errorf("%s, %s: twins differ", name, place)
			}
			if bytes.Equal(whole(1), whole(2)) {
				t.Errorf("%s, %s: a change is missed", name, place)
			}
			if left := uncompared(whole(1)); left != nil {
				t.Errorf("%s, %s: left out %q", name, place, left)
			}
		}
	}
}

func TestChangedSeesEveryKindAtAnyDepth(t *testing.T) {
	for name, build := range valueMakers {
		for place, wrap := range map[string]func(any) *link{"near": linkTo, "far": chainTo} {
			c := mustCondition("changed(head)")
			for check, n := range []int{1, 1, 2} {
				verdict, err := c.Check(Source{Root: &struct{ head *link }{wrap(build(n))}})
				if err != nil || verdict.Holds != (n == 2) {
					t.Errorf("%s, %s: check %d gave %t, %v", name, place, check, verdict.Holds, err)
				}
			}
		}
	}
}

func TestAPathGoesThroughAReflectValue(t *testing.T) {
	list := []base{{ID: 1}}
	array := [1]base{{ID: 1}}
	root := &struct{ list, array reflect.Value }{reflect.ValueOf(list), reflect.ValueOf(&array).Elem()}
	for _, text := range []string{"list[0].ID", "array[0].ID"} {
		if err := mustPath(text).Set(root, []byte("5")); err != nil {
			t.Fatal(err)
		}
	}
	if list[0].ID != 5 || array[0].ID != 5 || root.list.CanAddr() {
		t.Errorf("the game has %v and %v, and CanAddr is %t", list, array, root.list.CanAddr())
	}
	const want = `{"list":[{"ID":5}],"array":[{"ID":5}]}`
	if got, _, err := (Path{}).Snapshot(root, Limits{}); string(got) != want {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestAChecksumOpensASharedValueOnce(t *testing.T) {
	doubled := func(leaf any) reflect.Value {
		for range 200 {
			leaf = [2]any{leaf, leaf}
		}
		return reflect.ValueOf(leaf)
	}
	if checksumOf(doubled(1)) == checksumOf(doubled(2)) {
		t.Error("a change is missed")
	}
}

func TestWholeFoldsWhatIsOverItsBudget(t *testing.T) {
	type root struct {
		list  []base
		table map[string]int
		score int
	}
	write := func(budget int, change func(*root)) string {
		r := &root{list: make([]base, 5), table: map[string]int{"a": 1, "b": 2, "c": 3}, score: 7}
		change(r)
		w := wholeWriter()
		w.budget = budget
		w.value(reflect.ValueOf(r), 0)
		return string(w.out)
	}
	changes := map[string]func(*root){
		"element": func(r *root) { r.list[4].ID++ },
		"length":  func(r *root) { r.list = r.list[:4] },
		"value":   func(r *root) { r.table["c"]++ },
		"key":     func(r *root) { r.table = map[string]int{"a": 1, "b": 2, "d": 3} },
	}
	for budget := 2; budget < 30; budget++ {
		plain := write(budget, func(*root) {})
		if !strings.HasSuffix(plain, `"score":7}`) {
			t.Errorf("budget %d: the last field is not named in %s", budget, plain)
		}
		for name, change := range changes {
			if write(budget, change) == plain {
				t.Errorf("budget %d: a changed %s is missed in %s", budget, name, plain)
			}
		}
	}
}

func TestWholeNamesWhatItCannotRead(t *testing.T) {
	type root struct {
		lock          sync.Mutex
		plain         func(string) string
		unset         func()
		queue         chan int
		cache         *sync.Map
		scene, method func() int
		columns       []unsafe.Pointer
	}
	score := 0
	r := &root{
		plain:   strings.ToUpper,
		unset:   nil,
		queue:   make(chan int),
		cache:   &sync.Map{},
		scene:   func() int { return score },
		method:  new(bytes.Buffer).Len,
		columns: []unsafe.Pointer{nil, unsafe.Pointer(&score)},
	}
	r.lock.Lock()
	defer r.lock.Unlock()
	want := []string{"scene and 1 more (closure)", "columns[1] (unsafe.Pointer)", "queue (channel)", "cache (sync.Map)"}
	if got := uncompared(wholeOf(r)); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	far := uncompared(wholeOf(chainTo(r)))
	if len(far) != len(want) || !strings.HasSuffix(far[0], "and 1 more (closure)") {
		t.Errorf("at the end of a chain, got %q", far)
	}
}

func TestWholeNamesPackagesThatItCannotReach(t *testing.T) {
	tiles := 0
	game := &Game{
		Value: &struct{ level int }{},
		Variables: func() (map[string][]Variable, error) {
			return map[string][]Variable{"level": {{Name: "tiles", Pointer: &tiles}}}, errors.New("stripped")
		},
	}
	want := []string{"main (package variables, which could not be listed)", "level (package with a field's name)"}
	if got := uncompared(game.Whole()); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestConditionsSeeToTheEndOfAChain(t *testing.T) {
	var mine, theirs int
	source := Source{Root: &struct{ a, b *link }{chainTo(&mine), chainTo(&theirs)}}
	conditions := []*Condition{mustCondition("changed(a)"), mustCondition("a != b")}
	for _, want := range []bool{false, true} {
		for _, c := range conditions {
			verdict, err := c.Check(source)
			if err != nil || verdict.Holds != want {
				t.Errorf("%s: got %t, %v; want %t", c, verdict.Holds, err, want)
			}
		}
		mine++
	}
}

func TestChangedNamesWhatItCannotRead(t *testing.T) {
	score := 0
	type menu struct{ click func() }
	source := Source{Root: &struct{ menu menu }{menu{click: func() { score++ }}}}
	verdict, err := mustCondition("changed(menu)").Check(source)
	const want = "changed(menu) was false [not compared: menu.click (closure)]"
	if err != nil || !strings.HasSuffix(verdict.Actual(), want) {
		t.Errorf("got %s, %v", verdict.Actual(), err)
	}
}
