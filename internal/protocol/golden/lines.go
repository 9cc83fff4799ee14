package golden

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/ebipilot/ebipilot/internal/protocol/disk"
	"github.com/ebipilot/ebipilot/rpc"
)

const (
	// linesHeader is the first line of a golden of text or state, up to its version.
	linesHeader   = "# ebipilot golden, version "
	linesVersion  = 1
	byteOrderMark = "\ufeff"
)

// CheckLines is Check for a golden of text or state. No line may be blank, or start or end with a space.
func CheckLines(p rpc.Golden, actual []string) (rpc.GoldenResult, error) {
	path, err := PathOf(p)
	if err != nil {
		return rpc.GoldenResult{}, rpc.AsError(err, rpc.KindIO)
	}
	forgetPending(p, path)
	result := rpc.GoldenResult{Path: path}
	expected, err := readLines(path)
	missing := errors.Is(err, fs.ErrNotExist)
	switch {
	case err != nil && !missing:
		return result, rpc.AsError(err, rpc.KindIO)
	case missing && len(actual) == 0:
		// Such a golden would go on passing in a game whose text cannot be read at all.
		return result, rpc.Errorf(rpc.KindRefused, "golden %q would be empty, as no text can be read there; "+
			"a font that is a sheet of sprites must be declared in the launch option fonts", p.Name)
	case !missing && slices.Equal(expected, actual):
		return result, nil
	case p.Update:
		result.Updated = true
		return result, writeLines(path, actual)
	}
	return result, linesError(p, path, !missing, expected, actual)
}

// linesError saves the actual lines, and returns the error for a golden that differs or does not exist.
func linesError(p rpc.Golden, path string, exists bool, expected, actual []string) *rpc.Error {
	changes := compareLines(expected, actual)
	failure := missingError(p, path)
	expectedDigest := ""
	if exists {
		failure = rpc.Errorf(rpc.KindExpectation, "golden %q does not match: %s\n%s\n%s",
			p.Name, changes.summary(), strings.Join(changes.excerpt(0, linesInMessage), "\n"), acceptHint(p))
		expectedDigest = digestOfLines(expected)
	}
	failure.Difference = &rpc.Difference{Golden: path, Lines: changes.excerpt(contextLines, linesInDifference)}
	write := func(path string) error { return writeLines(path, actual) }
	failure.Difference.Actual = saveEvidence(failure, p, "actual", "."+string(KindOf(p))+".actual.txt", write)
	savePending(failure, p, path, expectedDigest, formatLines(actual))
	return failure
}

// readLines returns the lines of a golden that follow its header.
func readLines(path string) ([]string, error) {
	data, err := readFile(path)
	if err != nil {
		return nil, err
	}
	lines, err := parseLines(data)
	if err != nil {
		return nil, fmt.Errorf("%s %w", path, err)
	}
	return lines, nil
}

// parseLines leaves out what editors and Git change: the kind of line end, blank lines, and spaces around a line.
// Its error is worded to follow a file's path.
func parseLines(data []byte) ([]string, error) {
	if !utf8.Valid(data) {
		return nil, errors.New("is not UTF-8; save it as that, or delete it and have it written again")
	}
	text := strings.TrimPrefix(string(data), byteOrderMark)
	var lines []string
	for _, line := range strings.FieldsFunc(text, func(r rune) bool { return r == '\n' || r == '\r' }) {
		line = strings.TrimSpace(line)
		if line != "" {
			lines = append(lines, line)
		}
	}
	version := versionOf(lines)
	switch {
	case version < 1:
		const format = "does not start with the line \"%s%d\", so it is left alone; delete it, or rename the golden"
		return nil, fmt.Errorf(format, linesHeader, linesVersion)
	case version > linesVersion:
		const format = "is a golden of version %d, and this ebipilot reads version %d; it needs a later ebipilot"
		return nil, fmt.Errorf(format, version, linesVersion)
	}
	return lines[1:], nil
}

// versionOf returns the version in the header that some lines start with, or 0 if they have none.
func versionOf(lines []string) int {
	if len(lines) == 0 || !strings.HasPrefix(lines[0], linesHeader) {
		return 0
	}
	version, _ := strconv.Atoi(strings.TrimPrefix(lines[0], linesHeader))
	return version
}

func formatLines(lines []string) []byte {
	header := fmt.Sprint(linesHeader, linesVersion)
	return []byte(strings.Join(append([]string{header}, lines...), "\n") + "\n")
}

// writeLines writes a golden of text or state. The error is an *rpc.Error.
func writeLines(path string, lines []string) error {
	if err := disk.WriteAtomic(path, formatLines(lines), 0o644); err != nil {
		return rpc.AsError(err, rpc.KindIO)
	}
	return nil
}
