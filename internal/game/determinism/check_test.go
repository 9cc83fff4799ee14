package determinism

import (
	"errors"
	"fmt"
	"testing"
)

// oldOverlay has only the methods that the overlay of 0.3.0 has.
type oldOverlay struct {
	control
	on bool
}

func (o oldOverlay) Settings() (seed uint64, random, crypto, clock bool) { return 1, o.on, false, o.on }

type checkedOverlay struct {
	oldOverlay
	fault error
}

func (o checkedOverlay) Check() error { return o.fault }

func TestOverlayIsCheckedIfAnythingDependsOnIt(t *testing.T) {
	working := oldOverlay{on: true}
	tests := []struct {
		name     string
		handle   any
		variable string
		want     string
	}{
		{name: "no overlay", variable: "rc:1", want: "<nil>"},
		{name: "old", handle: working, variable: "rc:1", want: "<nil>"},
		{name: "sound", handle: checkedOverlay{oldOverlay: working}, variable: "rc:1", want: "<nil>"},
		{name: "another shape, unused", handle: struct{}{}, variable: "p:0", want: "<nil>"},
		{name: "another shape", handle: struct{}{}, variable: "c:0", want: "it lacks a method that the agent needs"},
		{name: "off", handle: oldOverlay{}, variable: "r:1", want: "it has not read its settings"},
		{
			name:     "faulty",
			handle:   checkedOverlay{oldOverlay: working, fault: errors.New("faulty")},
			variable: "rc:1",
			want:     "faulty",
		},
	}
	for _, test := range tests {
		if got := fmt.Sprint(checkOverlay(test.handle, test.variable)); got != test.want {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}
