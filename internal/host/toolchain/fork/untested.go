package fork

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"golang.org/x/mod/semver"

	"github.com/ebipilot/ebipilot/internal/protocol"
)

// untestedFile is the file of a fork that holds its protocol.Untested.
const untestedFile = "internal/pilot/untested.json"

// explorePart is the Ask hooks.
var explorePart = protocol.Part{Name: protocol.ExplorePart, Loss: "it cannot tell which controls the game reads"}

// Trial is a set as it is tried on an engine that it was not made for.
type Trial struct {
	Set *Set
	// Optional has the parts that may be left out, each of which is one package's edits and added files.
	Optional []protocol.Part
	// added has the files that tell the agent of the trial.
	added Files
}

// TrialFor returns the trial of the set for an engine version's minor, or of the newest set if the
// version is newer still. It returns nil for an older version, and for patches that allow no trials.
func TrialFor(patches fs.FS, version string) (*Trial, error) {
	table, err := fs.ReadFile(patches, "optional/parts.txt")
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	if IsNewer(patches, version) {
		version = NewestMinor(patches)
	}
	set, err := For(patches, version)
	var unsupported *UnsupportedError
	if errors.As(err, &unsupported) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	added, err := readTree(patches, "optional/_files")
	if err != nil {
		return nil, err
	}
	return &Trial{Set: set, Optional: parseParts(string(table)), added: added}, nil
}

// IsNewer reports whether an engine version is of a later minor than any that has patches.
func IsNewer(patches fs.FS, version string) bool {
	return semver.Compare(semver.MajorMinor(version), NewestMinor(patches)) > 0
}

func parseParts(table string) []protocol.Part {
	var parts []protocol.Part
	for line := range strings.Lines(table) {
		name, loss, _ := strings.Cut(strings.TrimSpace(line), " ")
		if name != "" && !strings.HasPrefix(name, "#") {
			parts = append(parts, protocol.Part{Name: name, Loss: strings.TrimSpace(loss)})
		}
	}
	return parts
}

// Hash covers all that decides what the trial does to an engine.
func (t *Trial) Hash() string {
	return Files{"hooks": t.Set.Hooks, "others": fmt.Append(nil, t.Set.Added.Hash(), t.Optional, t.added.Hash())}.Hash()
}

// Changes is like [Set.Changes], but leaves out the optional parts that do not fit, and those that
// without names. The result records that for [ReadUntested].
func (t *Trial) Changes(engine fs.FS, skip func(name string) bool, without []string) (Files, error) {
	if skip == nil {
		skip = skipNothing
	}
	untested := protocol.Untested{Patches: t.Set.Minor}
	leftOut := map[string]bool{}
	for _, part := range t.Optional {
		_, err := t.Set.applyPatch(engine, func(name string) bool { return skip(name) || path.Dir(name) != part.Name })
		if err != nil || slices.Contains(without, part.Name) {
			untested.LeftOut = append(untested.LeftOut, part)
			leftOut[part.Name] = true
		}
	}
	changes, err := t.Set.Changes(engine, func(name string) bool { return skip(name) || leftOut[path.Dir(name)] })
	if err != nil {
		return nil, err
	}
	if changes[askMissingFile] != nil {
		untested.LeftOut = append(untested.LeftOut, explorePart)
	}
	maps.Copy(changes, t.added)
	changes[untestedFile], err = json.Marshal(untested)
	return changes, err
}

// Blamed returns the names of the optional parts whose packages have not compiled, by a build's output.
func (t *Trial) Blamed(output string) []string {
	var names []string
	for _, part := range t.Optional {
		// The go command puts this line before a package's errors.
		if strings.Contains(output, "# "+path.Join(protocol.EngineModule, part.Name)+"\n") {
			names = append(names, part.Name)
		}
	}
	return names
}

// ReadUntested describes the fork in dir if a trial has made it, and otherwise returns nil.
func ReadUntested(dir string) (*protocol.Untested, error) {
	data, err := fs.ReadFile(os.DirFS(dir), untestedFile)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	var untested protocol.Untested
	if err := json.Unmarshal(data, &untested); err != nil {
		return nil, fmt.Errorf("%s in %s: %w", untestedFile, dir, err)
	}
	return &untested, nil
}
