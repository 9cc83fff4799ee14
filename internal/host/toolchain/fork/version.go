package fork

import (
	"fmt"
	"io/fs"
	"strings"

	"golang.org/x/mod/semver"
)

// UnsupportedError is the refusal of an engine version that has no patches.
type UnsupportedError struct {
	Version string
	// Supported is what [Supported] says.
	Supported string
	// Nearest is the tested release that is most like Version. It is empty if there is none at all.
	Nearest string
}

func (e *UnsupportedError) Error() string {
	return fmt.Sprintf("ebipilot has no patches for Ebitengine %s; %s", e.Version, e.Supported)
}

func unsupported(patches fs.FS, version string) error {
	err := &UnsupportedError{Version: version, Supported: Supported(patches)}
	sets, _ := Sets(patches) // An unreadable folder supports nothing.
	for _, set := range sets {
		err.Nearest = set.Base()
		if semver.Compare(set.Base(), version) > 0 {
			break
		}
	}
	return err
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
// as v2.8, means the release of it that this program's patches are written against.
func ParseVersion(text string) (string, error) {
	version := "v" + strings.TrimPrefix(text, "v")
	if semver.Major(version) != "v2" || version == "v2" || semver.Build(version) != "" {
		return "", fmt.Errorf("%.40q is not a version of Ebitengine, such as v2.9 or v2.9.9", text)
	}
	if version != semver.MajorMinor(version) {
		return version, nil
	}
	set, err := For(Embedded(), version)
	if err != nil {
		return "", err
	}
	return set.Base(), nil
}
