//go:build unix

package film

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ebipilot/ebipilot/internal/protocol/picture"
)

// fakeFFmpeg has only the encoders that a shell pattern matches. The video that it writes is the encoder's name.
const fakeFFmpeg = `#!/bin/sh
for argument; do
	[ "$previous" = -c:v ] && encoder=$argument
	previous=$argument
done
case $encoder in
%s) cat > /dev/null; printf %%s "$encoder" > "$previous" ;;
*) echo "Unknown encoder '$encoder'" >&2; exit 8 ;;
esac
`

func TestAnMP4UsesAnEncoderThatFFmpegHas(t *testing.T) {
	bin := t.TempDir()
	t.Setenv("PATH", bin+string(filepath.ListSeparator)+os.Getenv("PATH"))
	pictures := randomPictures(rand.New(rand.NewPCG(1, 0)), 2, 2)
	c, err := newClip(reelOf(pictures, unlimited, hundredth).Frames(), picture.Framing{})
	if err != nil {
		t.Fatal(err)
	}
	encodeWith := func(pattern string) ([]byte, error) {
		if err := os.WriteFile(filepath.Join(bin, "ffmpeg"), fmt.Appendf(nil, fakeFFmpeg, pattern), 0o700); err != nil {
			t.Fatal(err)
		}
		return encodeMP4(c)
	}
	for pattern, want := range map[string]string{"*": "libx264", "mpeg4|libopenh264": "libopenh264", "mpeg4": "mpeg4"} {
		if video, err := encodeWith(pattern); string(video) != want {
			t.Errorf("with %s got %q and %v, want %s", pattern, video, err, want)
		}
	}
	const cause = "libx264: Unknown encoder 'libx264'"
	if _, err := encodeWith("none"); err == nil || !strings.Contains(err.Error(), cause) {
		t.Errorf("with no encoder got %v", err)
	}
}
