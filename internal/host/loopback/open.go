package loopback

import (
	"context"
	"fmt"
	"html"
	"os"
	"path/filepath"

	"github.com/pkg/browser"

	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
)

const redirectPage = `<!doctype html>
<meta http-equiv="refresh" content="0; url=%s">
<title>ebipilot</title>
`

// OpenBrowser shows the listener's URL in the user's browser. It returns when ctx ends, or if it fails.
//
// Other users can read a command's arguments, so the browser is given a private file that leads to the URL.
func (l *Listener) OpenBrowser(ctx context.Context) error {
	dir, remove, err := rundir.Scratch()
	if err != nil {
		return err
	}
	defer remove()
	file := filepath.Join(dir, "open.html")
	if err := os.WriteFile(file, fmt.Appendf(nil, redirectPage, html.EscapeString(l.URL())), 0o600); err != nil {
		return err
	}
	// Standard output is for the command's own result.
	browser.Stdout = os.Stderr
	failed := make(chan error, 1)
	// This may last for as long as the browser does.
	go func() {
		if err := browser.OpenFile(file); err != nil {
			failed <- err
		}
	}()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
		return nil
	}
}
