package catalog

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestDeclareRefusesTraitsThatContradictEachOther(t *testing.T) {
	type contrary struct{ Returns[struct{}] }
	tests := map[string]Traits{
		"ReadOnly and Recorded":  {ReadOnly: true, Recorded: true},
		"ReadOnly and RunsTicks": {ReadOnly: true, RunsTicks: true},
	}
	for want, traits := range tests {
		t.Run(want, func(t *testing.T) {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, "contrary is declared "+want) {
					t.Errorf("Declare panicked with %s", got)
				}
				if Find("contrary") != nil {
					t.Error("the verb was added all the same")
				}
			}()
			Declare(Spec[contrary, struct{}]{Doc: Doc{Name: "contrary"}, Traits: traits})
		})
	}
}

func TestAVerbIsFoundByNameCommandAndParams(t *testing.T) {
	for _, name := range []string{"take_sample", "Take-Sample", "sample"} {
		if v := Find(name); v == nil || v != Of(sample{}) || v != Of(&sample{}) {
			t.Errorf("Find(%q) is %v", name, v)
		}
	}
	if v := Find("take"); v != nil {
		t.Errorf("part of a name finds %s", v.Name)
	}
}

func TestPrivateVerbsAreFoundButNotListed(t *testing.T) {
	if Find("ebipilot.mark") == nil {
		t.Error("a private verb is not found")
	}
	if got := Names(); !slices.Equal(got, []string{"take_sample"}) {
		t.Errorf("the listed verbs are %q", got)
	}
}
