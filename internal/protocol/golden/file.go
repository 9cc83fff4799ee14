package golden

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"os"

	"github.com/ebipilot/ebipilot/internal/protocol/disk"
	"github.com/ebipilot/ebipilot/internal/protocol/picture"
	"github.com/ebipilot/ebipilot/rpc"
)

const (
	// metadataKeyword names the tEXt chunk that holds a golden's metadata.
	metadataKeyword = "ebipilot"
	formatVersion   = 1
	// maxFileSize is more than the PNG of the largest picture takes, at four bytes a pixel.
	maxFileSize = 5 * picture.MaxPixels
	// lfsPointerPrefix starts the text that Git LFS leaves in place of a file it has not fetched.
	lfsPointerPrefix = "version https://git-lfs"
)

// errNotPNG is worded to follow a file's path.
var errNotPNG = errors.New("is not a PNG that can be read")

// metadata is the JSON in a golden's tEXt chunk.
type metadata struct {
	Version int `json:"version"`
	Origin
}

// Origin is what a picture came from, as far as that is known.
type Origin struct {
	Renderer string  `json:"renderer,omitempty"`
	Stream   *Stream `json:"random,omitempty"`
}

// rendering is a picture with its origin.
type rendering struct {
	picture *image.RGBA
	origin  Origin
	// marked is set if the picture was read from a PNG that has the metadata.
	marked bool
}

// Read returns the picture in a golden, or in any other PNG.
func Read(path string) (*image.RGBA, error) {
	data, err := readFile(path)
	if err != nil {
		return nil, err
	}
	decoded, err := picture.Decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s %w: %w", path, errNotPNG, err)
	}
	return decoded, nil
}

// readGolden is like Read, but also reads the metadata, and says how to repair a bad golden.
// The error wraps errNotPNG only for a file that an update may replace.
func readGolden(path string) (rendering, error) {
	data, err := readFile(path)
	if err != nil {
		return rendering{}, err
	}
	return parseGolden(path, data)
}

// parseGolden is readGolden for a file's content. path is what its errors call that.
func parseGolden(path string, data []byte) (rendering, error) {
	var meta metadata
	if text, ok := picture.Text(data, metadataKeyword); ok {
		if err := json.Unmarshal([]byte(text), &meta); err == nil && meta.Version > formatVersion {
			const format = "%s is a golden of version %d, and this ebipilot reads version %d; it needs a later ebipilot"
			return rendering{}, fmt.Errorf(format, path, meta.Version, formatVersion)
		}
	}
	if bytes.HasPrefix(data, []byte(lfsPointerPrefix)) {
		return rendering{}, fmt.Errorf(`%s is a pointer of Git LFS, not the picture; "git lfs pull" fetches it`, path)
	}
	decoded, err := picture.Decode(data)
	if err != nil {
		return rendering{}, fmt.Errorf("%s %w (%w); %s replaces it", path, errNotPNG, err, updateHint)
	}
	return rendering{picture: decoded, origin: meta.Origin, marked: meta.Version > 0}, nil
}

// IsMarked reports whether a file can be read as a golden of some kind, and says that it is one.
func IsMarked(path string, kind disk.GoldenKind) bool {
	data, err := readFile(path)
	if err != nil {
		return false
	}
	if kind != disk.PictureGolden {
		_, err := parseLines(data)
		return err == nil
	}
	text, _ := picture.Text(data, metadataKeyword)
	var meta metadata
	return json.Unmarshal([]byte(text), &meta) == nil && meta.Version == formatVersion
}

// readFile refuses a file that is too large for any picture, or that may have no end, such
// as a device.
func readFile(path string) ([]byte, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		// ReadFile reports it below.
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s is not a regular file", path)
	case info.Size() > maxFileSize:
		return nil, fmt.Errorf("%s is over the limit of %d MiB for a golden", path, maxFileSize>>20)
	}
	return os.ReadFile(path)
}

// writeGolden writes a PNG that has the metadata. The error is an *rpc.Error.
func writeGolden(path string, r rendering) error {
	data, err := encodeGolden(r)
	if err != nil {
		return rpc.AsError(err, rpc.KindIO)
	}
	if err := disk.WriteAtomic(path, data, 0o644); err != nil {
		return rpc.AsError(err, rpc.KindIO)
	}
	return nil
}

func encodeGolden(r rendering) ([]byte, error) {
	data, err := picture.EncodeSmall(r.picture)
	if err != nil {
		return nil, err
	}
	meta := metadata{Version: formatVersion, Origin: r.origin}
	text, _ := json.Marshal(meta) // Numbers and strings always encode.
	return picture.WithText(data, metadataKeyword, string(text)), nil
}
