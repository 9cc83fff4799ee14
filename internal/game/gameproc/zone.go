package gameproc

import (
	"fmt"
	"time"
)

// enterZone makes sure that the game is in the time zone that it was launched with, if any. The
// owner has set TZ, but Go ignores that on Windows, and silently takes UTC for a zone that it cannot find.
func enterZone(name string) error {
	if name == "" || time.Local.String() == name {
		return nil
	}
	zone, err := time.LoadLocation(name)
	if err != nil {
		return fmt.Errorf("it cannot load the time zone %s; install tzdata, or name Go's zoneinfo.zip in ZONEINFO", name)
	}
	time.Local = zone
	return nil
}
