package evidence

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"unicode"

	"github.com/ebipilot/ebipilot/internal/protocol/disk"
)

// Folders gives each test of a run a folder for its failure. The zero value is
// ready for use by any number of goroutines.
type Folders struct{ taken sync.Map }

// For returns a test's folder under root, less what an earlier run left there.
// The folder is made by whatever first writes to it.
func (f *Folders) For(root, test string) string {
	name := folderName(test)
	for n := 1; ; n++ {
		dir := filepath.Join(root, name+disk.FailedSuffix)
		if n > 1 {
			dir = filepath.Join(root, fmt.Sprintf("%s.%d%s", name, n, disk.FailedSuffix))
		}
		// Some file systems ignore case.
		if _, taken := f.taken.LoadOrStore(strings.ToLower(dir), true); !taken {
			_ = os.RemoveAll(dir) // If that fails, so will writing.
			return dir
		}
	}
}

// folderName makes a test's name fit for any file system. Of a long one it keeps the end, which differs most.
func folderName(test string) string {
	const longest = 120
	isSeparator := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' }
	name := strings.Join(strings.FieldsFunc(test, isSeparator), "-")
	return strings.ToValidUTF8(name[max(0, len(name)-longest):], "")
}
