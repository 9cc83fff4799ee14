package overlay

import (
	"bytes"
	"fmt"
	"regexp"
)

// edit changes some files of the standard library. None adds or removes a
// line, so that tracebacks and debuggers stay right.
type edit struct {
	files   string // A pattern for path.Match.
	find    string // A regular expression.
	replace string
}

// atTop puts code at the start of a function, given as far as its name.
func atTop(file, function, code string) edit {
	return edit{file, `(?m)^func ` + regexp.QuoteMeta(function) + `\(.*\{$`, "$0 " + code + ";"}
}

func swap(file, text, with string) edit {
	return edit{file, regexp.QuoteMeta(text), with}
}

func field(file, structure, declaration string) edit {
	return edit{file, `(?ms)^(type ` + structure + ` struct \{$.*?^)\}$`, "${1}" + declaration + " }"}
}

func importing(file, path string) edit {
	return edit{file, `(?m)^package \w+$`, `$0; import "` + path + `"`}
}

func randFrom(files, source string) edit {
	return swap(files, "//go:linkname runtime_rand runtime.rand", "//go:linkname runtime_rand runtime."+source)
}

const (
	callerPC = "sys.GetCallerPC()"
	align    = "if pilotOn { pilotAlign(&t, &u) }"
)

// edits only call what the files in _added define.
var edits = []edit{
	field("runtime/runtime2.go", "g", "pilot pilotG"),
	swap("runtime/proc.go", "\n\tgoenvs()\n", "\n\tgoenvs(); pilotConfigure()\n"),
	swap("runtime/proc.go", "newg.startpc = fn.fn", "$0; pilotSpawn(newg, callergp, callerpc, parked)"),
	atTop("runtime/proc.go", "casgstatus", "if pilotOn { pilotStatus(gp, newval) }"),

	randFrom("math/rand/rand.go", "pilotRand"),
	randFrom("math/rand/v2/rand.go", "pilotRand"),
	randFrom("hash/maphash/*.go", "pilotRand"),
	swap("runtime/select.go", "cheaprandn(uint32(norder + 1))", "pilotSelect("+callerPC+", uint32(norder + 1))"),

	atTop("runtime/rand.go", "bootstrapRand", "if !pilotKeysMade { return pilotKeys.next() }"),
	atTop("runtime/rand.go", "mrandinit", "pilotKeysMade = true"),
	atTop("runtime/rand.go", "maps_rand", "if pilotOn { return pilotMapRand() }"),
	swap("runtime/map.go", "it.Init(t, m)", "if pilotOn && m != nil && m.Used() > 1 { getg().pilot.order = pilotOrder("+callerPC+") }; $0; getg().pilot.order = 0"),
	{"internal/runtime/maps/*.go", `\bm\.seed([,)])`, "m.pilotSeed()$1"},
	randFrom("internal/sync/hashtriemap.go", "pilotMapRand"),

	atTop("runtime/print.go", "gwrite", "PilotPrint()"),
	atTop("syscall/syscall_unix.go", "Write", "if fd == 1 || fd == 2 { defer runtime.PilotPrint() }"),

	importing("time/time.go", "internal/runtime/sys"),
	atTop("time/time.go", "Now", "if pilotOn { return pilotNow("+callerPC+") }"),
	atTop("time/time.go", "Since", "if pilotOn { return pilotNowFor(t, "+callerPC+").Sub(t) }"),
	atTop("time/time.go", "Until", "if pilotOn { return t.Sub(pilotNowFor(t, "+callerPC+")) }"),
	atTop("time/time.go", "(t Time) Sub", align),
	atTop("time/time.go", "(t Time) After", align),
	atTop("time/time.go", "(t Time) Before", align),
	atTop("time/time.go", "(t Time) Compare", align),

	swap("runtime/time.go", "//go:linkname timeSleep time.Sleep", "//go:linkname timeSleep time.pilotRealSleep"),
	swap("time/sleep.go", "\nfunc Sleep(d Duration)\n", "\nfunc pilotRealSleep(d Duration)\n"),
	importing("time/sleep.go", "internal/runtime/sys"),
	// The runtime makes real timers, and leaves this padding zero.
	field("time/sleep.go", "Timer", "virtual bool"),
	atTop("time/sleep.go", "NewTimer", "if pilotWants("+callerPC+") { return pilotNewTimer(d, 0, nil) }"),
	atTop("time/sleep.go", "AfterFunc", "if f != nil && pilotWants("+callerPC+") { return pilotNewTimer(d, 0, f) }"),
	atTop("time/sleep.go", "(t *Timer) Stop", "if t.virtual { return t.pilot().stop() }"),
	atTop("time/sleep.go", "(t *Timer) Reset", "if t.virtual { return t.pilot().reset(d, 0) }"),
	importing("time/tick.go", "internal/runtime/sys"),
	field("time/tick.go", "Ticker", "virtual bool"),
	atTop("time/tick.go", "NewTicker", "if d > 0 && pilotWants("+callerPC+") { return pilotNewTicker(d) }"),
	atTop("time/tick.go", "(t *Ticker) Stop", "if t.virtual { t.pilot().stop(); return }"),
	atTop("time/tick.go", "(t *Ticker) Reset", "if d > 0 && t.virtual { t.pilot().reset(d, d); return }"),
}

// apply makes the edit in those of names that have a place for it, and puts
// them in edited.
func (e edit) apply(names []string, read func(name string) ([]byte, error), edited map[string][]byte) error {
	find, found := regexp.MustCompile(e.find), false
	for _, name := range names {
		text, ok := edited[name]
		if !ok {
			var err error
			if text, err = read(name); err != nil {
				return err
			}
			text = bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
		}
		if find.Match(text) {
			edited[name], found = find.ReplaceAll(text, []byte(e.replace)), true
		}
	}
	if !found {
		return fmt.Errorf("%s is not as expected", e.files)
	}
	return nil
}
