package report

import (
	"encoding/base64"
	"regexp"

	"github.com/ebipilot/ebipilot/rpc"
)

var (
	// pendingEncoding has no character that a template would escape.
	pendingEncoding = base64.RawURLEncoding
	// pendingInPage captures a pending golden. A game's text cannot pass for one, as a page escapes its < and quotes.
	pendingInPage = regexp.MustCompile(`<span hidden(?:="")? data-pending="([\w-]*)"`)
)

// PendingFiles returns the files that a test's failed goldens have left for "ebipilot accept".
func (t Test) PendingFiles() []string {
	var files []string
	for _, failure := range append([]*rpc.Error{t.Error}, t.Later...) {
		if failure != nil && failure.Difference != nil && failure.Difference.Pending != "" {
			files = append(files, failure.Difference.Pending)
		}
	}
	return files
}

// PendingIn returns the content of the pending files that an HTML report holds.
func PendingIn(page []byte) [][]byte {
	var files [][]byte
	for _, match := range pendingInPage.FindAllSubmatch(page, -1) {
		// What cannot be decoded is cut short, and then refused as damaged by its reader.
		data, _ := pendingEncoding.AppendDecode(nil, match[1])
		files = append(files, data)
	}
	return files
}
