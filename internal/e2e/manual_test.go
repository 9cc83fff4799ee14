package e2e

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// These patterns cover as much of Markdown as the manual uses.
var (
	// markdownBlock captures a fenced block's language and its text.
	markdownBlock = regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```$")

	markdownInlineCode = regexp.MustCompile("`[^`]*`")
	markdownHeading    = regexp.MustCompile(`(?m)^#+ (.*)$`)

	// markdownLink captures the target of a link, or of an HTML image.
	markdownLink = regexp.MustCompile(`(?:\]\(|src=")([^)"]*)`)

	// notInAnchor matches what GitHub drops from a heading to make its anchor.
	notInAnchor = regexp.MustCompile(`[^\w -]`)
)

// varyingOutput matches the output that differs from run to run: process ids, and the progress of builds.
var varyingOutput = regexp.MustCompile(`pid \d+|(?m)^(ebipilot|go): .*\n`)

// newExamplesShell returns a shell in a copy of examples/. Its start method takes a shell script.
func newExamplesShell(t *testing.T) *shell {
	t.Helper()
	sh := newShell(t)
	examples := os.DirFS(filepath.Join(checkout, "examples"))
	noError(t, os.CopyFS(sh.dir, examples))
	run(t, sh.dir, nil, "go", "mod", "edit", "-replace=github.com/ebipilot/ebipilot="+checkout)
	sh.command = []string{"sh", "-ec"}
	return sh
}

// TestReadme runs the README's commands, from "cd examples" to the end of that block.
func TestReadme(t *testing.T) {
	t.Parallel()
	sh := newExamplesShell(t)
	readme := readFile(t, filepath.Join(checkout, "README.md"))
	_, rest, _ := strings.Cut(readme, "cd examples\n")
	commands, _, _ := strings.Cut(rest, "```")
	sh.start(commands).wantExit(0, `OK: {"x":5,"y":2}`, "OK: 1 passed", "OK: 0 faults found")
	sh.wantNoLeftovers()
}

// TestTutorial checks each of the tutorial's code blocks, in order. Shell commands and scripts must
// succeed, a block with no language must be the last commands' output, and Go must be from the example's test.
func TestTutorial(t *testing.T) {
	t.Parallel()
	sh := newExamplesShell(t)
	tutorial := readFile(t, filepath.Join(checkout, "docs", "tutorial.md"))
	exampleTest := readFile(t, filepath.Join(sh.dir, "crates", "crates_test.go"))

	lastOutput := ""
	commands := 0
	for _, block := range markdownBlock.FindAllStringSubmatch(tutorial, -1) {
		language := block[1]
		text := block[2]
		switch language {
		case "sh":
			lastOutput = sh.start(text).wantExit(0)
			commands += strings.Count(text, "\n")
		case "":
			got := varyingOutput.ReplaceAllString(lastOutput, "")
			want := varyingOutput.ReplaceAllString(text, "")
			if got != want {
				t.Errorf("the commands print:\n%s\nThe tutorial has:\n%s", got, want)
			}
		case "go":
			if !strings.Contains(exampleTest, text) {
				t.Errorf("crates_test.go lacks:\n%s", text)
			}
		case "jsonc":
			scriptPath := sh.write("crates/shown.json", text)
			sh.start("ebipilot run " + scriptPath).wantExit(0)
		}
	}
	sh.wantNoLeftovers()
	if commands < 10 {
		t.Errorf("only %d commands were found", commands)
	}
}

func TestEveryLinkInTheManualLeadsSomewhere(t *testing.T) {
	t.Parallel()
	pages := append(manualPages(t), filepath.Join(checkout, "README.md"))
	for _, page := range pages {
		for _, link := range localLinks(readFile(t, page)) {
			if err := checkLink(page, link); err != nil {
				t.Errorf("%s: link to %s: %v", page, link, err)
			}
		}
	}
}

func TestTheManualsIndexListsEveryPage(t *testing.T) {
	t.Parallel()
	index := filepath.Join(checkout, "docs", "README.md")
	listed := []string{index}
	for _, link := range localLinks(readFile(t, index)) {
		listed = append(listed, filepath.Join(checkout, "docs", link))
	}
	for _, page := range manualPages(t) {
		if !slices.Contains(listed, page) {
			t.Errorf("docs/README.md has no link to %s", page)
		}
	}
}

// manualPages returns the paths of the Markdown files in docs/ and its subfolders.
func manualPages(t *testing.T) []string {
	t.Helper()
	var pages []string
	err := filepath.WalkDir(filepath.Join(checkout, "docs"), func(path string, _ fs.DirEntry, err error) error {
		if filepath.Ext(path) == ".md" {
			pages = append(pages, path)
		}
		return err
	})
	noError(t, err)
	return pages
}

// localLinks returns the targets of a page's links and images, except URLs and what is inside code.
func localLinks(markdown string) []string {
	prose := markdownBlock.ReplaceAllString(markdown, "")
	prose = markdownInlineCode.ReplaceAllString(prose, "")
	var links []string
	for _, match := range markdownLink.FindAllStringSubmatch(prose, -1) {
		link := match[1]
		if !strings.Contains(link, "://") {
			links = append(links, link)
		}
	}
	return links
}

// checkLink returns an error unless a link on page leads to a file or folder, and to any heading that it names.
func checkLink(page, link string) error {
	file, anchor, _ := strings.Cut(link, "#")
	target := page
	if file != "" {
		target = filepath.Join(filepath.Dir(page), file)
	}
	if anchor == "" {
		_, err := os.Stat(target)
		return err
	}

	markdown, err := os.ReadFile(target)
	if err != nil {
		return err
	}
	anchors := headingAnchors(string(markdown))
	if !slices.Contains(anchors, anchor) {
		return fmt.Errorf("no such heading; the page has %q", anchors)
	}
	return nil
}

// headingAnchors returns the anchors that GitHub gives a page's headings.
func headingAnchors(markdown string) []string {
	// A comment in a shell block looks like a heading.
	prose := markdownBlock.ReplaceAllString(markdown, "")
	var anchors []string
	for _, match := range markdownHeading.FindAllStringSubmatch(prose, -1) {
		words := notInAnchor.ReplaceAllString(strings.ToLower(match[1]), "")
		anchors = append(anchors, strings.ReplaceAll(words, " ", "-"))
	}
	return anchors
}
