package main

import (
	"encoding/json"
	"log"
	"os"
	"strings"
	"time"
)

const (
	// soon is a wait that the game sees to its end, and never is one that it does not.
	soon  = 5 * time.Millisecond
	never = time.Hour
)

// noter writes an observation, with the place where it was made.
type noter func(name string, values ...any)

var timeChecks = []func(noter){
	checkClock,
	checkConversions,
	checkTimers,
	checkStoppedTimers,
	checkTickers,
	checkDeadlines,
	checkCancelling,
}

// planTime runs the same checks in each place where the game's clock has other rules.
func (g *game) planTime() {
	checkTime("before RunGame")
	g.do(func() { checkTime("in Update") })
	g.doOnGoroutine(func() { checkTime("on a goroutine") })

	var before time.Time
	g.do(func() { before = time.Now() })
	g.do(func() { note("the clock moves between ticks", time.Now().After(before)) })
}

func checkTime(where string) {
	fact := func(name string, values ...any) { note(where+": "+name, values...) }
	for _, check := range timeChecks {
		check(fact)
	}
}

func checkClock(fact noter) {
	start := time.Now()
	file, err := os.Stat(*reportPath)
	if err != nil {
		log.Fatal(err)
	}
	fact("the clock moves during work", time.Since(start) > 0)
	fact("the date is that of a new file", start.Sub(file.ModTime()).Abs() < time.Hour)

	time.Sleep(-time.Second)
	fact("a negative Sleep goes back", time.Now().Before(start))
	time.Sleep(soon)
	fact("Sleep", time.Since(start) >= soon, time.Until(start) <= -soon)
	left := time.Until(start.Add(never))
	fact("Until", left > never/2, left < never)
}

// checkConversions checks that a time stays on its clock when it loses its monotonic reading.
func checkConversions(fact noter) {
	now := time.Now()
	fact("Now is monotonic and local", strings.Contains(now.String(), " m=+"), now.Location() == time.Local)

	var decoded time.Time
	encoded, err := json.Marshal(now)
	if err == nil {
		err = json.Unmarshal(encoded, &decoded)
	}
	fact("JSON", err, decoded.Equal(now))

	times := map[string]time.Time{
		"UTC":      now.UTC(),
		"Round":    now.Round(0),
		"Truncate": now.Truncate(time.Millisecond),
		"Unix":     time.Unix(0, now.UnixNano()),
		"AddDate":  now.AddDate(0, 0, 0),
		"JSON":     decoded,
	}
	for name, converted := range times {
		age := time.Since(converted)
		fact("Since after "+name, age.Abs() < never/2)
		fact("a deadline after "+name, checkFarDeadline(converted.Add(never)))
	}
}
