package intree

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/fork"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/project"
	"github.com/ebipilot/ebipilot/internal/protocol"
	"github.com/ebipilot/ebipilot/internal/protocol/disk"
)

// modFiles is the text of a module's go.mod and go.sum.
type modFiles struct {
	goMod string
	// goSum is nil if the module has no go.sum.
	goSum *string
}

func readModFiles(root string) (modFiles, error) {
	goMod, err := os.ReadFile(filepath.Join(root, "go.mod"))
	if err != nil {
		return modFiles{}, err
	}
	goSum, err := os.ReadFile(filepath.Join(root, "go.sum"))
	if errors.Is(err, fs.ErrNotExist) {
		return modFiles{goMod: string(goMod)}, nil
	}
	if err != nil {
		return modFiles{}, err
	}
	return modFiles{goMod: string(goMod), goSum: new(string(goSum))}, nil
}

// write saves whichever of the files differ from those in current. go.sum goes
// first, as extra lines in it harm nothing.
func (f modFiles) write(root string, current modFiles) error {
	if f.goSum != nil && (current.goSum == nil || *f.goSum != *current.goSum) {
		if err := disk.WriteAtomic(filepath.Join(root, "go.sum"), []byte(*f.goSum), 0o644); err != nil {
			return err
		}
	}
	if f.goMod == current.goMod {
		return nil
	}
	return disk.WriteAtomic(filepath.Join(root, "go.mod"), []byte(f.goMod), 0o644)
}

// addFork returns goMod with the engine replaced by the fork in dir, which is relative to the module.
// withAgent also adds the copy of ebipilot in that fork.
func addFork(goMod, dir string, withAgent bool) (string, error) {
	file, err := modfile.Parse("go.mod", []byte(goMod), nil)
	if err != nil {
		return "", err
	}
	if !modfile.IsDirectoryPath(dir) {
		dir = "./" + dir
	}
	redirects := []project.Redirect{{Path: protocol.EngineModule, Dir: dir}}
	if withAgent {
		agent := project.Redirect{Path: protocol.Module, Dir: dir + "/" + fork.AgentDir, Require: project.AgentVersion}
		redirects = append(redirects, agent)
	}
	for _, r := range redirects {
		if err := r.Apply(file); err != nil {
			return "", err
		}
	}
	return string(modfile.Format(file.Syntax)), nil
}

// withoutFork returns the files without the fork in dir. They are the manifest's
// to the byte if nothing else has changed since; otherwise those changes stay.
func (f modFiles) withoutFork(manifest *fork.Manifest, dir string) (modFiles, error) {
	goSum := mergeSums(f.goSum, manifest.GoSum)
	if differsOnlyByFork(f.goMod, manifest.GoMod, dir) {
		return modFiles{goMod: manifest.GoMod, goSum: goSum}, nil
	}
	goMod, err := dropFork(f.goMod, manifest.GoMod, dir)
	if err != nil {
		return modFiles{}, err
	}
	return modFiles{goMod: goMod, goSum: goSum}, nil
}

// differsOnlyByFork reports whether goMod is what addFork makes of the original.
// It ignores line ends, which git may convert.
func differsOnlyByFork(goMod, original, dir string) bool {
	goMod = strings.ReplaceAll(goMod, "\r\n", "\n")
	// The manifest does not say whether the agent was added.
	for _, withAgent := range []bool{true, false} {
		patched, err := addFork(original, dir, withAgent)
		if err == nil && patched == goMod {
			return true
		}
	}
	return false
}

// dropFork takes the lines for the fork in dir out of goMod, and puts back the original's replacements of the engine.
func dropFork(goMod, original, dir string) (string, error) {
	originalFile, err := modfile.Parse(fork.ManifestName, []byte(original), nil)
	if err != nil {
		return "", err
	}
	file, err := modfile.Parse("go.mod", []byte(goMod), nil)
	if err != nil {
		return "", err
	}
	var errs []error
	errs = append(errs, file.DropReplace(protocol.EngineModule, ""))
	if usesAgentOfFork(file, dir) {
		errs = append(errs, file.DropReplace(protocol.Module, ""))
		errs = append(errs, file.DropRequire(protocol.Module))
	}
	for _, r := range originalFile.Replace {
		if r.Old.Path == protocol.EngineModule {
			errs = append(errs, file.AddReplace(r.Old.Path, r.Old.Version, r.New.Path, r.New.Version))
		}
	}
	file.Cleanup()
	return string(modfile.Format(file.Syntax)), errors.Join(errs...)
}

// usesAgentOfFork reports whether a go.mod gets ebipilot from the fork in dir,
// rather than as a dependency that the user chose.
func usesAgentOfFork(file *modfile.File, dir string) bool {
	agentDir := filepath.Join(dir, fork.AgentDir)
	return slices.ContainsFunc(file.Replace, func(r *modfile.Replace) bool {
		return r.Old.Path == protocol.Module && filepath.Clean(r.New.Path) == agentDir
	})
}

// mergeSums returns a go.sum that has the checksums of both. That puts back those that go mod tidy drops
// while the engine is replaced, and keeps any that have been added. Nil stands for a missing file.
func mergeSums(current, original *string) *string {
	if current == nil {
		return original
	}
	if original == nil {
		return current
	}
	originalLines := nonEmptyLines(*original)
	var added []string
	for _, line := range nonEmptyLines(*current) {
		if !slices.Contains(originalLines, line) {
			added = append(added, line)
		}
	}
	if len(added) == 0 {
		return original
	}
	merged := slices.Concat(originalLines, added)
	slices.Sort(merged)
	return new(strings.Join(merged, "\n") + "\n")
}

func nonEmptyLines(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r == '\n' || r == '\r' })
}
