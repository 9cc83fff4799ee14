package rundir

import (
	"os"
	"testing"
)

// newClaims returns claims in one folder, in the order in which they win a tie.
func newClaims(t *testing.T) (first, second Claim) {
	t.Helper()
	// The path of t.TempDir can be too long for a socket.
	dir, err := os.MkdirTemp("", "ep")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	var claims [2]Claim
	for i := range claims {
		claim, err := Dir(dir).Claim()
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = claim.Listener.Close() })
		claims[i] = claim
	}
	if claims[1].Stem < claims[0].Stem {
		return claims[1], claims[0]
	}
	return claims[0], claims[1]
}

func wantTryLock(t *testing.T, lock NameLock, want bool) {
	t.Helper()
	if held, err := lock.TryLock(); held != want || err != nil {
		t.Fatalf("got %t and %v, want %t", held, err, want)
	}
}

func TestANameIsLockedByOneClaimAtATime(t *testing.T) {
	first, second := newClaims(t)
	wantTryLock(t, second.NameLock("hero"), true)
	wantTryLock(t, first.NameLock("other"), true)
	wantTryLock(t, first.NameLock("hero"), false)
	second.NameLock("hero").Unlock()
	wantTryLock(t, first.NameLock("hero"), true)
	wantTryLock(t, second.NameLock("hero"), false)

	// A process that is killed does not unlock.
	_ = first.Listener.Close()
	wantTryLock(t, second.NameLock("hero"), true)
}

func TestOfTwoClaimsThatAskAtOnceOneWins(t *testing.T) {
	first, second := newClaims(t)
	for _, claim := range []Claim{first, second} {
		if err := os.WriteFile(claim.NameLock("hero").path, []byte("hero"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	wantTryLock(t, first.NameLock("hero"), false)
	wantTryLock(t, second.NameLock("hero"), false)
	wantTryLock(t, first.NameLock("hero"), true)
}

func TestARelaunchEndsWithItsOwner(t *testing.T) {
	owner, _ := newClaims(t)
	record := Record{Control: owner.Socket}
	if err := record.BeginRelaunch(); err != nil || !record.IsRelaunching() {
		t.Fatalf("the relaunch has not begun: %v", err)
	}
	_ = owner.Listener.Close()
	if record.IsRelaunching() {
		t.Error("a game with no owner is relaunching")
	}
}
