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
	goSum *string // Nil if there is none.
}

func readModFiles(root string) (modFiles, error) {
	goMod, err := os.ReadFile(filepath.Join(root, "go.mod"))
	if err != nil {
		return modFiles{}, err
	}
	files := modFiles{goMod: string(goMod)}
	switch goSum, err := os.ReadFile(filepath.Join(root, "go.sum")); {
	case err == nil:
		files.goSum = new(string(goSum))
	case !errors.Is(err, fs.ErrNotExist):
		return modFiles{}, err
	}
	return files, nil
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

// redirected returns go.mod pointing at a fork in dir, which is relative to it.
func redirected(goMod, dir string, withAgent bool) (string, error) {
	file, err := modfile.Parse("go.mod", []byte(goMod), nil)
	if err != nil {
		return "", err
	}
	if !modfile.IsDirectoryPath(dir) {
		dir = "./" + dir
	}
	err = project.Redirect{Path: protocol.EngineModule, Dir: dir}.Apply(file)
	if err == nil && withAgent {
		err = project.Redirect{Path: protocol.Module, Dir: dir + "/" + fork.AgentDir, Require: project.AgentVersion}.Apply(file)
	}
	return string(modfile.Format(file.Syntax)), err
}

// restored returns the files without the fork in dir. They are the manifest's
// to the byte if nothing else has changed since; otherwise those changes stay.
func (f modFiles) restored(m *fork.Manifest, dir string) (modFiles, error) {
	out := modFiles{goMod: m.GoMod, goSum: mergeSums(f.goSum, m.GoSum)}
	for _, withAgent := range []bool{true, false} {
		if untouched, err := redirected(m.GoMod, dir, withAgent); err == nil && untouched == strings.ReplaceAll(f.goMod, "\r\n", "\n") {
			return out, nil
		}
	}

	original, err := modfile.Parse(fork.ManifestName, []byte(m.GoMod), nil)
	if err != nil {
		return modFiles{}, err
	}
	file, err := modfile.Parse("go.mod", []byte(f.goMod), nil)
	if err != nil {
		return modFiles{}, err
	}
	errs := []error{file.DropReplace(protocol.EngineModule, "")}
	if slices.ContainsFunc(file.Replace, func(r *modfile.Replace) bool {
		return r.Old.Path == protocol.Module && filepath.Clean(r.New.Path) == filepath.Join(dir, fork.AgentDir)
	}) {
		errs = append(errs, file.DropReplace(protocol.Module, ""), file.DropRequire(protocol.Module))
	}
	for _, r := range original.Replace {
		if r.Old.Path == protocol.EngineModule {
			errs = append(errs, file.AddReplace(r.Old.Path, r.Old.Version, r.New.Path, r.New.Version))
		}
	}
	file.Cleanup()
	out.goMod = string(modfile.Format(file.Syntax))
	return out, errors.Join(errs...)
}

// mergeSums puts back the checksums that go mod tidy drops while the engine is
// replaced, and keeps any that have been added.
func mergeSums(current, original *string) *string {
	if current == nil || original == nil {
		if current == nil {
			return original
		}
		return current
	}
	lines := func(text string) []string {
		return strings.FieldsFunc(text, func(r rune) bool { return r == '\n' || r == '\r' })
	}
	had := lines(*original)
	added := slices.DeleteFunc(lines(*current), func(l string) bool { return slices.Contains(had, l) })
	if len(added) == 0 {
		return original
	}
	merged := slices.Concat(had, added)
	slices.Sort(merged)
	return new(strings.Join(merged, "\n") + "\n")
}
