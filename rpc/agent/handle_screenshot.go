package agent

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/ebipilot/ebipilot/internal/ingame/realtime"
	"github.com/ebipilot/ebipilot/rpc"
)

func init() { on((*Agent).screenshot) }

// screenshot reads the pixels on the game loop, and does the rest off it.
func (a *Agent) screenshot(c caller, p rpc.Screenshot) (rpc.ScreenshotResult, error) {
	var pixels *image.RGBA
	reply, err := a.perform(c, &task{looks: true, poll: func(int64) (bool, error) {
		pixels = a.engine.Screen(p.Stage == "final")
		return true, nil
	}})
	if err != nil {
		return rpc.ScreenshotResult{}, err
	}
	var encoded bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&encoded, pixels); err != nil {
		return rpc.ScreenshotResult{}, err
	}
	result := rpc.ScreenshotResult{Ack: rpc.Ack{Reply: reply, Success: true}, Width: pixels.Rect.Dx(), Height: pixels.Rect.Dy()}
	if p.Base64 {
		result.Data = base64.StdEncoding.EncodeToString(encoded.Bytes())
	}
	if p.Output != "" || !p.Base64 {
		if result.Path, err = savePicture(p.Output, encoded.Bytes()); err != nil {
			return rpc.ScreenshotResult{}, err
		}
	}
	return result, nil
}

// naming keeps two screenshots from settling on the same free name.
var naming sync.Mutex

// savePicture writes a PNG and returns its absolute path. An output that is
// empty or ends with a separator gets a name that is not yet taken.
func savePicture(output string, data []byte) (string, error) {
	path := output
	if output == "" || strings.HasSuffix(filepath.ToSlash(output), "/") {
		naming.Lock()
		defer naming.Unlock()
		stem := filepath.Join(output, "screenshot_"+realtime.Now().Format("20060102150405"))
		path = stem + ".png"
		for n := 2; ; n++ {
			if _, err := os.Lstat(path); err != nil {
				break
			}
			path = fmt.Sprintf("%s_%d.png", stem, n)
		}
	}
	return save(path, data)
}
