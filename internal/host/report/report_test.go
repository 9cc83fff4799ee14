package report

import (
	"encoding/xml"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ebipilot/ebipilot/internal/host/evidence"
	"github.com/ebipilot/ebipilot/rpc"
)

func TestJUnitHasEveryTestAndKeepsTextAsText(t *testing.T) {
	const markup = "]]></failure><testcase name=\"x\"/>&\x00\x1b\xff\ufffe"
	run := Run{Tests: []Test{
		{Name: "a", File: "../v1.2/menu/a.pilot.json", Status: Passed},
		{Name: "b", Status: Skipped},
		{Name: "c", Status: Broken, Error: rpc.Errorf(rpc.KindBuild, "no")},
		{
			Name:     markup,
			Status:   Failed,
			Error:    rpc.Errorf(rpc.KindCrashed, "%s\nmore", markup),
			Evidence: &evidence.Evidence{Log: markup},
		},
	}}
	data, err := run.JUnit()
	if err != nil {
		t.Fatal(err)
	}
	var parsed junitSuites
	if err := xml.Unmarshal(data, &parsed); err != nil {
		t.Fatalf("%v:\n%s", err, data)
	}

	suite := parsed.Suite
	if suite.Tests != 4 || suite.Failures != 1 || suite.Errors != 1 || suite.Skipped != 1 || len(suite.Cases) != 4 {
		t.Fatalf("the counts are wrong:\n%s", data)
	}
	if suite.Cases[0].Class != "v1_2.menu.a" || suite.Cases[1].Skipped == nil || suite.Cases[2].Error == nil {
		t.Errorf("one of the first three cases is wrong:\n%s", data)
	}
	const want = `]]></failure><testcase name="x"/>&\u0000\u001b` + "\ufffd\ufffd"
	failed := suite.Cases[3]
	if failed.Name != want || failed.Output != want {
		t.Errorf("the name or the output has changed:\n%s", data)
	}
	if failed.Failure.Message != want || failed.Failure.Text != want+"\nmore" {
		t.Errorf("the failure's text has changed:\n%s", data)
	}
}

func TestTheTenthAnnotationNamesTheFailuresThatGitHubWouldDrop(t *testing.T) {
	var failures []Test
	for i := range 11 {
		failures = append(failures, Test{Name: fmt.Sprint("t", i), Error: &rpc.Error{Message: "no"}})
	}
	for count, want := range map[int]string{10: "title=t9::no", 11: "::error title=2 more tests failed::t9%0At10"} {
		got := Annotations(failures[:count])
		if len(got) != 10 || !strings.HasSuffix(got[9], want) {
			t.Errorf("%d failures give %q", count, got)
		}
	}
}

func TestAnAnnotationIsOneLineAndRelativeToTheRepository(t *testing.T) {
	repository := t.TempDir()
	t.Setenv("GITHUB_WORKSPACE", repository)
	test := Test{
		Name:  "a,b::c",
		File:  filepath.Join(repository, "game", "a,b.pilot.json"),
		Line:  7,
		Error: rpc.Errorf(rpc.KindRefused, "100%%\n::warning::no"),
	}
	const want = "::error file=game/a%2Cb.pilot.json,line=7,title=a%2Cb%3A%3Ac::100%25%0A::warning::no"
	if got := Annotations([]Test{test})[0]; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
