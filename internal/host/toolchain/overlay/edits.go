package overlay

import "slices"

// edits has the changes that the standard library's own files need. The logic that they call is in the
// folder _added. Each has to fit on a line that is already there, which is why some are dense.
var edits = slices.Concat(
	goroutineEdits, randomEdits, takeEdits, mapEdits, printEdits, clockEdits, deadlineEdits,
	timerEdits, channelEdits, raceEdits, pointerEdits, fileEdits, rootEdits, useEdits, allocationEdits,
)

// callerPC is the expression for the address that the edited function returns to. The overlay
// tells from it whether the game or the engine is calling.
const callerPC = "sys.GetCallerPC()"

// goroutineEdits read the settings, and follow the game's goroutines as they start, block and end.
var goroutineEdits = []edit{
	addField("runtime/runtime2.go", "g", "pilot pilotG"),
	replaceText("runtime/proc.go", "\n\tgoenvs()\n", "\n\tgoenvs(); pilotConfigure()\n"),
	replaceText("runtime/proc.go", "newg.startpc = fn.fn", "$0; pilotSpawn(newg, callergp, callerpc, parked)"),
	atStart("runtime/proc.go", "casgstatus", "if pilotOn { pilotStatus(gp, newval) }"),
}

// randomEdits seed the random numbers, and the choice that select makes.
var randomEdits = []edit{
	takeRandFrom("math/rand/rand.go", "pilotRand"),
	takeRandFrom("math/rand/v2/rand.go", "pilotRand"),
	takeRandFrom("hash/maphash/*.go", "pilotRand"),
	replaceText("runtime/select.go", "cheaprandn(uint32(norder + 1))", "pilotSelect("+callerPC+", uint32(norder + 1))"),
	replaceText("runtime/select.go", "chosen, recvOK := selectgo(&sel[0], &order[0], pc0, nsends, nrecvs, dflt == -1)",
		"pilotBeginReflectSelect("+callerPC+"); $0; getg().pilot.reflecting = false"),
}

const takeOrDivert = "if n, diverted := runtime.PilotTake(); diverted { return n }"

// takeEdits count the numbers that the game takes from generators of its own. pilotRand counts the others.
var takeEdits = []edit{
	importPackage("math/rand/rng.go", "runtime"),
	atStart("math/rand/rng.go", "(rng *rngSource) Uint64", takeOrDivert),
	importPackage("math/rand/v2/pcg.go", "runtime"),
	atStart("math/rand/v2/pcg.go", "(p *PCG) Uint64", takeOrDivert),
	importPackage("math/rand/v2/chacha8.go", "runtime"),
	atStart("math/rand/v2/chacha8.go", "(c *ChaCha8) Uint64", takeOrDivert),
}

// These go around the start of a range over a map, for pilotMapRand to read in between. A map
// with fewer than two entries has only one order, so it takes no number from the stream.
const (
	setMapOrder   = "if pilotOn && m != nil && m.Used() > 1 { getg().pilot.order = pilotMapOrder(" + callerPC + ") }"
	clearMapOrder = "getg().pilot.order = 0"
)

// mapEdits fix all that the order of a map depends on: the keys of the hash functions, the
// map's seed, and where a range starts.
var mapEdits = []edit{
	atStart("runtime/rand.go", "bootstrapRand", "if !pilotHashKeysMade { return pilotHashKeys.next() }"),
	atStart("runtime/rand.go", "mrandinit", "pilotHashKeysMade = true"),
	atStart("runtime/rand.go", "maps_rand", "if pilotOn { return pilotMapRand() }"),
	replaceText("runtime/map.go", "it.Init(t, m)", setMapOrder+"; $0; "+clearMapOrder),
	{
		// This matches the places that read a map's seed, and not those that set it.
		files:   "internal/runtime/maps/*.go",
		find:    `\bm\.seed([,)])`,
		replace: "m.pilotSeed()$1",
	},
	takeRandFrom("internal/sync/hashtriemap.go", "pilotMapRand"),
}

// printEdits count the writes to standard output and error.
var printEdits = []edit{
	atStart("runtime/print.go", "gwrite", "PilotPrint()"),
	atStart("syscall/syscall_unix.go", "Write", "if fd == 1 || fd == 2 { defer runtime.PilotPrint() }"),
	importPackage("syscall/syscall_windows.go", "runtime"),
	atStart("syscall/syscall_windows.go", "WriteFile", "if fd == Stdout || fd == Stderr { defer runtime.PilotPrint() }"),
}

const alignClocks = "if pilotOn { pilotAlign(&t, &u) }"

// clockEdits give the game its own clock, and let times from the two clocks be compared.
var clockEdits = []edit{
	importSys("time/time.go"),
	atStart("time/time.go", "Now", "if pilotOn { return pilotNow("+callerPC+") }"),
	atStart("time/time.go", "Since", "if pilotOn { return pilotNowFor(t, "+callerPC+").Sub(t) }"),
	atStart("time/time.go", "Until", "if pilotOn { return t.Sub(pilotNowFor(t, "+callerPC+")) }"),
	atStart("time/time.go", "(t Time) Sub", alignClocks),
	atStart("time/time.go", "(t Time) After", alignClocks),
	atStart("time/time.go", "(t Time) Before", alignClocks),
	atStart("time/time.go", "(t Time) Compare", alignClocks),
}

// deadlineEdits are at the places where a deadline of the game's meets the real clock. Dates in
// general cannot be treated so, as those of a certificate must be compared with the real date.
var deadlineEdits = []edit{
	atStart("internal/poll/fd_poll_runtime.go", "setDeadlineImpl", "t = time.PilotDeadline(t)"),
	atStart("net/pipe.go", "(d *pipeDeadline) set", "t = time.PilotDeadline(t)"),
	atStart("net/dial.go", "minNonzeroTime", "a = time.PilotDeadline(a); b = time.PilotDeadline(b)"),
	atStart("net/dial.go", "partialDeadline", "deadline = time.PilotDeadline(deadline)"),
	replaceText("net/dial.go", "deadline.Before(d)", "deadline.Before(time.PilotDeadline(d))"),
	replaceText("net/http/client.go", "t.Before(d)", "t.Before(time.PilotDeadline(d))"),
	replaceText("context/context.go", "cur.Before(d)", "time.PilotDeadline(cur).Before(time.PilotDeadline(d))"),
}

const usesGameClock = "pilotUsesGameClock(" + callerPC + ")"

// timerEdits put the game's sleeps, timers and tickers on its own clock.
var timerEdits = []edit{
	// The real Sleep gets another name, and _added has the one that takes its place.
	replaceText("runtime/time.go", "//go:linkname timeSleep time.Sleep", "//go:linkname timeSleep time.pilotRealSleep"),
	replaceText("time/sleep.go", "\nfunc Sleep(d Duration)\n", "\nfunc pilotRealSleep(d Duration)\n"),

	importSys("time/sleep.go"),
	// The runtime allocates the real timers. This field lies in padding, which it leaves zero.
	addField("time/sleep.go", "Timer", "virtual bool"),
	atStart("time/sleep.go", "NewTimer", "if "+usesGameClock+" { return pilotNewTimer(d, 0, nil) }"),
	atStart("time/sleep.go", "AfterFunc", "if f != nil && "+usesGameClock+" { return pilotNewTimer(d, 0, f) }"),
	atStart("time/sleep.go", "(t *Timer) Stop", "if t.virtual { return t.pilot().stop() }"),
	atStart("time/sleep.go", "(t *Timer) Reset", "if t.virtual { return t.pilot().reset(d, 0) }"),

	// An interval that is not positive is left to the stock code, which panics.
	importSys("time/tick.go"),
	addField("time/tick.go", "Ticker", "virtual bool"),
	atStart("time/tick.go", "NewTicker", "if d > 0 && "+usesGameClock+" { return pilotNewTicker(d) }"),
	atStart("time/tick.go", "(t *Ticker) Stop", "if t.virtual { t.pilot().stop(); return }"),
	atStart("time/tick.go", "(t *Ticker) Reset", "if d > 0 && t.virtual { t.pilot().reset(d, d); return }"),
}

// channelEdits make the channel of a timer on the game's clock look like a real one's, and tell an
// idle ticker that its channel has been emptied.
var channelEdits = []edit{
	addField("runtime/chan.go", "hchan", "pilot pilotChan"),
	atStart("runtime/chan.go", "chanlen", "if pilotHidesBuffer(c) { return 0 }"),
	atStart("runtime/chan.go", "chancap", "if pilotHidesBuffer(c) { return 0 }"),
	replaceText("runtime/chan.go", "c.qcount--", "$0; pilotReceived(c)"),
	replaceText("runtime/select.go", "c.qcount--", "$0; pilotReceived(c)"),
}

// raceEdits keep the race detector from seeing the reads and writes of an unwatched goroutine. All
// of those go through racecalladdr, which ends with the label ret.
var raceEdits = []edit{
	{
		files:   "runtime/race_amd64.s",
		find:    `(?m)^TEXT\sracecalladdr<>.*\n\t`,
		replace: "${0}CMPB (g_pilot+pilotG_unwatched)(R14), $$0; JNE ret; ",
	},
	{
		files:   "runtime/race_arm64.s",
		find:    `(?m)^TEXT\sracecalladdr<>.*\n\tload_g\n\t`,
		replace: "${0}MOVBU (g_pilot+pilotG_unwatched)(g), R10; CBNZ R10, ret; ",
	},
}

// pointerEdits note the type of each pointer that package reflect hands to the game.
var pointerEdits = []edit{
	importSys("reflect/value.go"),
	atStart("reflect/value.go", "(v Value) Pointer", "pilotNotePointer(v, "+callerPC+")"),
	atStart("reflect/value.go", "(v Value) UnsafePointer", "pilotNotePointer(v, "+callerPC+")"),
	atStart("reflect/value.go", "(v Value) UnsafeAddr", "pilotNoteAddress(v, "+callerPC+")"),
}

// allocationEdits count what the game allocates. From Go 1.27 on, compiled code also calls an
// allocator for each size class directly.
var allocationEdits = []edit{
	{
		files:   "runtime/malloc*.go",
		find:    `(?m)^func mallocgc(\w+(SC|Size)\d+)?\(size uintptr.*\{$`,
		replace: "$0 pilotNoteAllocation(size);",
	},
}
