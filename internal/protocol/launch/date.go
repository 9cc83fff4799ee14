package launch

import (
	"errors"
	"fmt"
	"time"
)

// A game can start in these years. Its clock cannot tell a time before the first, or much after the last.
const (
	firstYear = 1970
	lastYear  = 2129
)

// ParseTime reads the option time.
func ParseTime(text string) (time.Time, error) {
	start, err := time.Parse(time.RFC3339, text)
	if err != nil {
		const format = "time must be a date and a time with its offset, " +
			"such as 2026-03-29T00:59:00Z or 2026-03-29T01:59:00+01:00, not %q"
		return time.Time{}, fmt.Errorf(format, text)
	}
	if year := start.UTC().Year(); year < firstYear || year > lastYear {
		return time.Time{}, fmt.Errorf("time must be in the years %d to %d, but is in %d", firstYear, lastYear, year)
	}
	return start, nil
}

// CheckTime refuses a bad value of the option time.
func CheckTime(o Options) error {
	if o.Time == "" {
		return nil
	}
	if o.RealClock {
		return errors.New("a game on the real clock cannot be given a time")
	}
	_, err := ParseTime(o.Time)
	return err
}

// CheckZone refuses a bad value of the option zone.
func CheckZone(o Options) error {
	// LoadLocation takes "Local" for the system's zone, which is not the same everywhere.
	if _, err := time.LoadLocation(o.Zone); err != nil || o.Zone == "Local" {
		return fmt.Errorf("this system knows no time zone %q; give a name such as Europe/Berlin or UTC", o.Zone)
	}
	return nil
}
