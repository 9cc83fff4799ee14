package golden

import (
	"cmp"
	"encoding/json"
	"fmt"
	"hash/fnv"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/disk"
	"github.com/ebipilot/ebipilot/rpc"
)

const (
	// PendingSuffix ends the name of a file that holds a Pending.
	PendingSuffix  = ".pending.json"
	pendingVersion = 1
)

// Pending is what a failed check leaves, so that its golden can be written later, on any machine.
// It needs no other file.
type Pending struct {
	Version int             `json:"version"`
	Name    string          `json:"name"`
	Kind    disk.GoldenKind `json:"kind"`
	// Place is that of the golden that renderers share.
	Place
	// Expected is a digest of the golden that the check read. It is empty if that was missing.
	Expected string `json:"expected,omitempty"`
	// MatchedIn, if set, is a step of the same run that passed with the golden as it was.
	MatchedIn string `json:"matched_in,omitempty"`

	// These are the check's own. A picture has already been cut to Region.
	Region      *rpc.Rect  `json:"region,omitempty"`
	Tolerance   *int       `json:"tolerance,omitempty"`
	MaxPixels   int        `json:"max_pixels,omitempty"`
	Mask        []rpc.Rect `json:"mask,omitempty"`
	PerRenderer bool       `json:"per_renderer,omitempty"`

	// Actual is the file that the golden would become.
	Actual []byte `json:"actual"`
}

// ParsePending reads what Pending.Save has written. Its error is worded to follow a file's path.
func ParsePending(data []byte) (Pending, error) {
	var p Pending
	err := json.Unmarshal(data, &p)
	switch {
	case p.Version > pendingVersion:
		const format = "is of version %d, and this ebipilot reads version %d; it needs a later ebipilot"
		return Pending{}, fmt.Errorf(format, p.Version, pendingVersion)
	case err != nil:
		return Pending{}, fmt.Errorf("is damaged: %w", err)
	case p.Version != pendingVersion || !slices.Contains(disk.GoldenKinds, p.Kind):
		return Pending{}, fmt.Errorf("is damaged: it has version %d and kind %.20q", p.Version, p.Kind)
	}
	return p, nil
}

// Save writes p to a file.
func (p Pending) Save(path string) error {
	data, _ := json.MarshalIndent(p, "", "  ") // All of its fields always encode.
	return disk.WriteAtomic(path, append(data, '\n'), 0o644)
}

// PendingName returns the name of the file that holds a golden's Pending, given the absolute path of the shared
// golden. Goldens of one name in different folders get different files.
func PendingName(shared string) string {
	const longestBase = 100
	base := filepath.Base(shared)
	base = strings.ToValidUTF8(base[max(0, len(base)-longestBase):], "")
	return base + "." + digest([]byte(shared))[:8] + PendingSuffix
}

// PendingFolders returns the folders in which checks leave a Pending: a results folder, and its tests' folders.
func PendingFolders(results string) []string {
	folders := []string{results}
	entries, _ := os.ReadDir(results) // Most often nothing has failed, and there is no such folder.
	for _, entry := range entries {
		if entry.IsDir() && strings.HasSuffix(entry.Name(), disk.FailedSuffix) {
			folders = append(folders, filepath.Join(results, entry.Name()))
		}
	}
	return folders
}

// forgetPending removes what earlier checks of a golden have left, since only the last check counts.
func forgetPending(p rpc.Golden, shared string) {
	for _, folder := range PendingFolders(resultsOf(p)) {
		_ = os.Remove(filepath.Join(folder, PendingName(shared))) // There is seldom one.
	}
}

// savePending leaves a Pending for a failure that has its Difference. expected is as in Pending.
func savePending(failure *rpc.Error, p rpc.Golden, shared, expected string, actual []byte) {
	pending := Pending{
		Version:     pendingVersion,
		Name:        filepath.ToSlash(p.Name),
		Kind:        KindOf(p),
		Place:       PlaceOf(shared),
		Expected:    expected,
		Region:      p.Region,
		Mask:        p.Mask,
		Tolerance:   p.Tolerance,
		MaxPixels:   p.MaxPixels,
		PerRenderer: p.PerRenderer,
		Actual:      actual,
	}
	path, err := filepath.Abs(filepath.Join(resultsOf(p), PendingName(shared)))
	if err == nil {
		err = pending.Save(path)
	}
	if err != nil {
		failure.Message += "\n" + err.Error()
		return
	}
	failure.Difference.Pending = path
}

func resultsOf(p rpc.Golden) string { return cmp.Or(p.Results, disk.ResultsDir) }

// acceptHint returns the line of a failure that says how to have the golden written.
func acceptHint(p rpc.Golden) string {
	command := `"ebipilot accept"`
	if isShellWord(filepath.ToSlash(p.Name)) {
		command = `"ebipilot accept ` + filepath.ToSlash(p.Name) + `"`
	}
	results := resultsOf(p)
	foundUnaided := filepath.Base(results) == disk.ResultsDir || filepath.Base(filepath.Dir(results)) == disk.ResultsDir
	if !foundUnaided {
		command += " with --from " + results
	}
	return "If this is right, " + command + " makes it the golden, as does a run with " + updateHint + "."
}

// isShellWord reports whether every shell takes some text as one argument, and no command takes that for a flag.
func isShellWord(text string) bool {
	const plain = "abcdefghijklmnopqrstuvwxyz0123456789_-./"
	return strings.Trim(strings.ToLower(text), plain) == "" && !strings.HasPrefix(text, "-")
}

// digest is to notice changes, and no defence against them. Package sha256 would register itself in the game.
func digest(data []byte) string {
	hash := fnv.New64a()
	_, _ = hash.Write(data) // A hash takes anything.
	return fmt.Sprintf("%016x", hash.Sum64())
}

// digestOfPicture is of the pixels, so that an optimiser does not change it.
func digestOfPicture(p *image.RGBA) string {
	return digest(fmt.Appendf(nil, "%v%s", p.Rect, p.Pix))
}

// digestOfLines is of the lines as they were parsed, so that a checkout's line ends do not change it.
func digestOfLines(lines []string) string { return digest(formatLines(lines)) }
