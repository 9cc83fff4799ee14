package inspect

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"

	"github.com/ebipilot/ebipilot/internal/host/gotest"
	"github.com/ebipilot/ebipilot/internal/host/session"
	"github.com/ebipilot/ebipilot/internal/protocol/disk"
	"github.com/ebipilot/ebipilot/rpc"
)

// maxDraftLines is how much of a long script a Draft has.
const maxDraftLines = 200

// namePattern keeps a test's or a golden's file in its folder, and out of the hidden files that "test" skips.
var namePattern = regexp.MustCompile(`^[\pL\pN_][\pL\pN_.-]*$`)

func checkName(name string) error {
	if !namePattern.MatchString(name) {
		return rpc.Errorf(rpc.KindUsage, "%q cannot be a name here; use letters, digits, _, - and dots, as in boss-2", name)
	}
	return nil
}

// ExpectValue checks that a number, a bool or a string is what it is now, which adds that check to the recording.
func ExpectValue(ctx context.Context, game Game, path string) (condition string, err error) {
	values, err := Values(ctx, game, []string{path})
	if err != nil {
		return "", err
	}
	if len(values.Rows) == 0 || values.Rows[0].Literal == "" {
		return "", rpc.Errorf(rpc.KindRefused, "%s is not a number, a bool or a string now", path)
	}
	condition = values.Rows[0].Path + " == " + values.Rows[0].Literal
	_, err = game.Do(ctx, rpc.Expect{Condition: condition})
	return condition, err
}

// Recorder saves a game's input, and the checks that have passed, as a test. It replaces no file but those that it
// has written itself. Any goroutine may use it.
type Recorder struct {
	game *session.Session
	dir  string

	mu    sync.Mutex
	saved map[string]bool
	// goTests has the text of each Go test that it has written, by its path.
	goTests map[string][]byte
}

// NewRecorder returns a recorder whose scripts go in a folder.
func NewRecorder(game *session.Session, dir string) *Recorder {
	return &Recorder{game: game, dir: dir, saved: map[string]bool{}, goTests: map[string][]byte{}}
}

// Draft is the script as it would be saved now.
type Draft struct {
	// Lines has its last lines, and Earlier counts the others.
	Lines   []string `json:"lines"`
	Earlier int      `json:"earlier,omitempty"`
	// Notes say what it checks, and why it might not give the same run.
	Notes []string `json:"notes"`
}

// Draft returns the script so far.
func (r *Recorder) Draft(ctx context.Context) (Draft, error) {
	recording, err := r.game.Recording(ctx)
	if err != nil {
		return Draft{}, err
	}
	dir, err := filepath.Abs(r.dir)
	if err != nil {
		return Draft{}, err
	}
	text, err := recording.WithChecks().Script(dir, 1)
	if err != nil {
		return Draft{}, err
	}
	lines := strings.Split(strings.TrimSpace(string(text)), "\n")
	earlier := max(len(lines)-maxDraftLines, 0)
	notes := append([]string{recording.DescribeChecks()}, recording.Caveats()...)
	return Draft{Lines: lines[earlier:], Earlier: earlier, Notes: notes}, nil
}

// AddGolden checks the screen against a golden, which it writes if there is none of that name.
func (r *Recorder) AddGolden(ctx context.Context, name string) (rpc.GoldenResult, error) {
	if err := checkName(name); err != nil {
		return rpc.GoldenResult{}, err
	}
	// The verb drops this ending, so the file would not be the one that is looked for here.
	if strings.EqualFold(filepath.Ext(name), ".png") {
		return rpc.GoldenResult{}, rpc.Errorf(rpc.KindUsage, "give the golden's name without .png")
	}
	dir := filepath.Join(r.dir, disk.GoldensDir)
	// A renderer may have a golden of its own, which an update would write. The name has nothing that makes a pattern.
	ofRenderers, _ := fs.Glob(os.DirFS(dir), name+"@*")
	isNew := len(ofRenderers) == 0 && isMissing(disk.GoldenPath(dir, name, disk.PictureGolden))
	return Call(ctx, r.game, rpc.Golden{Name: name, Dir: dir, Update: isNew})
}

// Save writes the script of a test, and returns its path.
func (r *Recorder) Save(ctx context.Context, name string) (string, error) {
	if err := checkName(name); err != nil {
		return "", err
	}
	path := filepath.Join(r.dir, strings.TrimSuffix(name, disk.ScriptSuffix)+disk.ScriptSuffix)
	r.mu.Lock()
	defer r.mu.Unlock()
	if !r.saved[path] && !isMissing(path) {
		return "", rpc.Errorf(rpc.KindRefused, "%s exists already; choose another name, or remove it", path)
	}
	recording, err := r.game.Recording(ctx)
	if err != nil {
		return "", err
	}
	if _, err := recording.WithChecks().Save(path, 1); err != nil {
		return "", err
	}
	r.saved[path] = true
	return path, nil
}

// SaveGo is Save for a Go test. It does not replace one that has been edited since.
func (r *Recorder) SaveGo(ctx context.Context, name string) (gotest.Saved, error) {
	if err := checkName(name); err != nil {
		return gotest.Saved{}, err
	}
	path := filepath.Join(r.dir, strings.TrimSuffix(strings.TrimSuffix(name, ".go"), "_test")+gotest.Suffix)
	r.mu.Lock()
	defer r.mu.Unlock()
	recording, err := r.game.Recording(ctx)
	if err != nil {
		return gotest.Saved{}, err
	}
	saved, err := gotest.Save(ctx, recording.WithChecks(), path, 1, r.goTests[path])
	if err == nil {
		r.goTests[path] = saved.Text
	}
	return saved, err
}

func isMissing(path string) bool {
	_, err := os.Lstat(path)
	return errors.Is(err, fs.ErrNotExist)
}
