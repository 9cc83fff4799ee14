package launch

import (
	"strings"
	"testing"
)

func TestTimeAndZoneAreChecked(t *testing.T) {
	if err := Check(Options{Time: "2026-03-29T01:59:00.5+01:00", Zone: "Europe/Berlin"}); err != nil {
		t.Error(err)
	}
	refused := map[string]Options{
		"with its offset":       {Time: "2026-03-29"},
		"but is in 1969":        {Time: "1970-01-01T00:00:00+01:00"},
		"but is in 2130":        {Time: "2130-01-01T00:00:00Z"},
		"on the real clock":     {Time: "2026-03-29T00:59:00Z", RealClock: true},
		`no time zone "Berlin"`: {Zone: "Berlin"},
		`no time zone "Local"`:  {Zone: "Local"},
	}
	for want, options := range refused {
		if err := Check(options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestAChoiceOfClockReplacesTheOpposite(t *testing.T) {
	dated := Options{Time: "2026-03-29T00:59:00Z"}
	onRealClock := Options{RealClock: true}
	if got := Merge(dated, onRealClock); got.Time != "" || !got.RealClock {
		t.Errorf("the real clock over a time gives %+v", got)
	}
	if got := Merge(onRealClock, dated); got.Time == "" || got.RealClock {
		t.Errorf("a time over the real clock gives %+v", got)
	}
}
