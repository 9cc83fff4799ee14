package e2e

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// inExamples returns a shell in a copy of examples/, whose commands are shell scripts.
func inExamples(t *testing.T) *shell {
	t.Helper()
	w := newShell(t)
	noError(t, os.CopyFS(w.dir, os.DirFS(filepath.Join(checkout, "examples"))))
	run(t, w.dir, nil, "go", "mod", "edit", "-replace=github.com/ebipilot/ebipilot="+checkout)
	w.command = []string{"sh", "-ec"}
	return w
}

func TestReadme(t *testing.T) {
	t.Parallel()
	w := inExamples(t)
	_, rest, _ := strings.Cut(string(must(os.ReadFile(filepath.Join(checkout, "README.md")))(t)), "cd examples\n")
	commands, _, _ := strings.Cut(rest, "```")
	w.start(commands).wantExit(0, `OK: {"x":5,"y":2}`, "OK: 1 passed", "OK: 0 faults found")
	w.wantNoLeftovers()
}

// Each shell block must succeed, and print what a plain block after it shows.
func TestTutorial(t *testing.T) {
	t.Parallel()
	w := inExamples(t)
	page := string(must(os.ReadFile(filepath.Join(checkout, "docs", "tutorial.md")))(t))
	varies := regexp.MustCompile(`pid \d+|(?m)^(ebipilot|go): .*\n`)
	printed, commands := "", 0
	for _, block := range regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```$").FindAllStringSubmatch(page, -1) {
		switch language, text := block[1], block[2]; language {
		case "sh":
			printed, commands = w.start(text).wantExit(0), commands+strings.Count(text, "\n")
		case "":
			if got, want := varies.ReplaceAllString(printed, ""), varies.ReplaceAllString(text, ""); got != want {
				t.Errorf("it prints:\n%s\nThe tutorial has:\n%s", got, want)
			}
		case "go":
			if !strings.Contains(string(must(os.ReadFile(filepath.Join(w.dir, "crates", "crates_test.go")))(t)), text) {
				t.Errorf("crates_test.go lacks:\n%s", text)
			}
		case "jsonc":
			w.start("ebipilot run " + w.write("crates/shown.json", text)).wantExit(0)
		}
	}
	if w.wantNoLeftovers(); commands < 10 {
		t.Errorf("only %d commands were found", commands)
	}
}

func TestEveryLinkInTheManualLeadsSomewhere(t *testing.T) {
	t.Parallel()
	link, notInAnchors := regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)|src="([^"]*)"`), regexp.MustCompile(`[^\w \n#-]`)
	code := regexp.MustCompile("(?ms)^```.*?^```$|`[^`]*`")
	for _, page := range append(must(filepath.Glob(filepath.Join(checkout, "docs", "*.md")))(t), filepath.Join(checkout, "README.md")) {
		for _, m := range link.FindAllStringSubmatch(code.ReplaceAllString(string(must(os.ReadFile(page))(t)), ""), -1) {
			target := filepath.Join(filepath.Dir(page), m[1]+m[3])
			if m[1]+m[3] == "" {
				target = page
			}
			_, err := os.Stat(target)
			text, _ := os.ReadFile(target)
			anchors := strings.ReplaceAll(notInAnchors.ReplaceAllString(strings.ToLower(string(text)), ""), " ", "-")
			if err != nil || m[2] != "" && !strings.Contains(anchors, "#-"+m[2]+"\n") {
				t.Errorf("%s: %s", filepath.Base(page), m[0])
			}
		}
	}
}
