//go:build unix

package report

import (
	"math/rand/v2"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

func TestAShellGetsEachWordAsItIs(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	alphabet := []rune("ab é'\"\\$`;&|<>(){}*?~#!=-\n")
	words := make([]string, 300)
	for i := range words {
		for range random.IntN(6) {
			words[i] += string(alphabet[random.IntN(len(alphabet))])
		}
	}

	// This prints each word with a NUL after it.
	printf := append([]string{"printf", `%s\0`}, words...)
	sh := exec.Command("sh", "-c", Command(printf...))
	sh.Dir = t.TempDir()
	out, err := sh.Output()
	if err != nil {
		t.Fatal(err)
	}
	got := strings.Split(strings.TrimSuffix(string(out), "\x00"), "\x00")
	if !slices.Equal(got, words) {
		t.Errorf("got %q, want %q", got, words)
	}
}
