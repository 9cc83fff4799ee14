package fork

import (
	"fmt"
	"io/fs"
	"strings"

	"golang.org/x/mod/semver"
)

// UnsupportedError is the refusal of an engine that has no patches, or that they do not fit.
type UnsupportedError struct {
	Version string
	// Misfit says where the patches do not fit. It is nil if there are none to try.
	Misfit error
	// Supported is what [Supported] says, and Nearest what [NearestMinor] does.
	Supported string
	Nearest   string
}

func (e *UnsupportedError) Error() string {
	if e.Misfit != nil {
		return fmt.Sprintf("ebipilot's patches do not fit Ebitengine %s (%v); %s", e.Version, e.Misfit, e.Supported)
	}
	return fmt.Sprintf("ebipilot has no patches for Ebitengine %s; %s", e.Version, e.Supported)
}

func unsupported(patches fs.FS, version string) error {
	return &UnsupportedError{Version: version, Supported: Supported(patches), Nearest: NearestMinor(patches, version)}
}

// NearestMinor returns the minor with a set that is most like an engine version, or "" if none has one.
func NearestMinor(patches fs.FS, version string) string {
	minors, _ := minorsIn(patches) // An unreadable folder supports nothing.
	for _, minor := range minors {
		if semver.Compare(minor, semver.MajorMinor(version)) >= 0 {
			return minor
		}
	}
	return NewestMinor(patches)
}

// NewestMinor returns the newest minor that a patches folder has a set for, or "" if it has none.
func NewestMinor(patches fs.FS) string {
	minors, _ := minorsIn(patches) // An unreadable folder supports nothing.
	if len(minors) == 0 {
		return ""
	}
	return minors[len(minors)-1]
}

// ParseVersion returns the engine release that a user means, who may leave out the "v". A minor, such
// as v2.8 or v2.8.x, means the release of it that this program's patches are written against.
func ParseVersion(text string) (string, error) {
	version := "v" + strings.TrimSuffix(strings.TrimPrefix(text, "v"), ".x")
	if semver.Major(version) != "v2" || version == "v2" || semver.Build(version) != "" {
		return "", fmt.Errorf("%.40q is not a version of Ebitengine, such as v2.9 or v2.9.9", text)
	}
	if version != semver.MajorMinor(version) {
		return version, nil
	}
	if IsNewer(Embedded(), version) {
		return "", fmt.Errorf("no release of Ebitengine %s is tested, so give a whole version, such as %[1]s.0", version)
	}
	set, err := For(Embedded(), version)
	if err != nil {
		return "", err
	}
	return set.Base(), nil
}
