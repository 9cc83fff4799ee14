package report

import (
	"encoding/xml"
	"math/rand/v2"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/ebipilot/ebipilot/internal/host/evidence"
	"github.com/ebipilot/ebipilot/rpc"
)

func TestJUnitHasEveryTestAndKeepsTextAsText(t *testing.T) {
	const hostile = "]]></failure><testcase name=\"x\"/>&\x00\x1b\xff\ufffe"
	data, err := Run{Tests: []Test{
		{Name: "a", File: "../v1.2/menu/a.pilot.json", Status: Passed}, {Name: "b", Status: Skipped}, {Name: "c", Status: Broken, Error: rpc.Errorf(rpc.KindBuild, "no")},
		{Name: hostile, Status: Failed, Error: rpc.Errorf(rpc.KindCrashed, "%s\nmore", hostile), Evidence: &evidence.Evidence{Log: hostile}},
	}}.JUnit()
	var got junitSuites
	if err != nil || xml.Unmarshal(data, &got) != nil {
		t.Fatalf("%v:\n%s", err, data)
	}
	s, want := got.Suite, `]]></failure><testcase name="x"/>&\u0000\u001b`+"\ufffd\ufffd"
	if s.Tests != 4 || s.Failures != 1 || s.Errors != 1 || s.Skipped != 1 || len(s.Cases) != 4 || s.Cases[0].Class != "v1_2.menu.a" ||
		s.Cases[1].Skipped == nil || s.Cases[2].Error == nil {
		t.Fatalf("got:\n%s", data)
	}
	if c := s.Cases[3]; c.Name != want || c.Output != want || c.Failure.Message != want || c.Failure.Text != want+"\nmore" {
		t.Errorf("got:\n%s", data)
	}
}

func TestAnAnnotationIsOneLineAndRelativeToTheRepository(t *testing.T) {
	t.Setenv("GITHUB_WORKSPACE", "/repo")
	test := Test{Name: "a,b::c", File: "/repo/game/a,b.pilot.json", Line: 7, Error: rpc.Errorf(rpc.KindRefused, "100%%\n::warning::no")}
	if got := test.Annotation(); got != "::error file=game/a%2Cb.pilot.json,line=7,title=a%2Cb%3A%3Ac::100%25%0A::warning::no" {
		t.Errorf("got %s", got)
	}
}

func TestAShellGetsEachWordAsItIs(t *testing.T) {
	r, alphabet := rand.New(rand.NewPCG(1, 1)), []rune("ab é'\"\\$`;&|<>(){}*?~#!=-\n")
	words := make([]string, 300)
	for i := range words {
		for range r.IntN(6) {
			words[i] += string(alphabet[r.IntN(len(alphabet))])
		}
	}
	sh := exec.Command("sh", "-c", Command(append([]string{"printf", `%s\0`}, words...)...))
	sh.Dir = t.TempDir()
	out, err := sh.Output()
	if got := strings.Split(string(out), "\x00"); err != nil || !slices.Equal(got[:len(got)-1], words) {
		t.Errorf("got %q, %v", got, err)
	}
}
