package intree

import (
	"bytes"
	"context"
	"fmt"
	"go/format"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/fork"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/project"
)

// noticeName is the file that says what was changed, as the engine's licence asks.
const noticeName = "EBIPILOT.md"

// noticeFormat takes the engine's version and the list of changed files.
const noticeFormat = "# Ebitengine %s, patched by ebipilot\n\n" +
	"`ebipilot patch` wrote this folder, and `ebipilot patch --undo` removes it. Commit it; do not edit it.\n" +
	"The licence and notices are the engine's own. Its tests are left out, and these files are changed or added:\n\n" +
	"- %s\n"

// forkFiles returns the whole fork, except its manifest, for a project that has none.
func forkFiles(ctx context.Context, p *project.Project) (fork.Files, error) {
	if err := p.CheckEngine(); err != nil {
		return nil, err
	}
	patches, err := p.Patches(ctx)
	if err != nil {
		return nil, err
	}
	engine, changes, err := p.Fit(ctx, patches)
	if err != nil {
		return nil, err
	}
	files, err := fork.Read(engine)
	if err != nil {
		return nil, err
	}
	for name, data := range changes {
		files[name] = gofmt(name, data)
	}
	changed := slices.Sorted(maps.Keys(changes))
	files[noticeName] = fmt.Appendf(nil, noticeFormat, p.Engine.Version, strings.Join(changed, "\n- "))
	// A pattern of the game's, such as "debug" or "*.png", must not keep part of the fork out of git.
	files[".gitignore"] = []byte("!*\n")
	if !p.Agent.Required() {
		agent, err := fork.Agent()
		if err != nil {
			return nil, err
		}
		maps.Copy(files, agent.Under(fork.AgentDir))
	}
	return files, nil
}

// gofmt formats a Go file of the fork. Some hooks share a line with the engine's code, and a
// user's own "gofmt -w ." must not make the fork look edited.
func gofmt(name string, data []byte) []byte {
	if !strings.HasSuffix(name, ".go") {
		return data
	}
	formatted, err := format.Source(data)
	if err != nil {
		// The compiler will say what is wrong with it.
		return data
	}
	return formatted
}

// contentsHash covers the Go files alone and ignores line ends, which git may convert.
// Users commit its result in their manifests, so it must stay the same from release to release.
func contentsHash(files fork.Files) string {
	code := fork.Files{}
	for name, data := range files {
		if isCode(name) {
			code[name] = withUnixLineEnds(data)
		}
	}
	return code.Hash()
}

// isCode reports whether contentsHash covers the file at this slash-separated path.
func isCode(name string) bool { return strings.HasSuffix(name, ".go") && fork.Keeps(name) }

func withUnixLineEnds(data []byte) []byte {
	return bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
}

// folderHash returns the contentsHash of the files in dir.
func folderHash(dir string) (string, error) {
	files, err := fork.Read(os.DirFS(dir))
	if err != nil {
		return "", err
	}
	return contentsHash(files), nil
}

// checkUnedited returns an error unless dir holds the code that a manifest describes.
func checkUnedited(dir string, manifest *fork.Manifest) error {
	hash, err := folderHash(dir)
	if err != nil {
		return err
	}
	if hash != manifest.Contents {
		return fmt.Errorf("the fork in %s has been edited since ebipilot wrote it; "+
			"save the edits elsewhere, then add --force", dir)
	}
	return nil
}
