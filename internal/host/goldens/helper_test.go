package goldens

import (
	"errors"
	"image"
	"image/color"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ebipilot/ebipilot/internal/protocol/disk"
	"github.com/ebipilot/ebipilot/internal/protocol/golden"
	"github.com/ebipilot/ebipilot/rpc"
)

// checkout is a folder with a project in it.
type checkout struct {
	t   *testing.T
	dir string
}

// newCheckout returns a repository that has the module "game" in its folder "src".
func newCheckout(t *testing.T) checkout {
	c := checkout{t: t, dir: t.TempDir()}
	c.write(".git/HEAD", "")
	c.write("src/go.mod", "module game\r\n")
	return c
}

func (c checkout) must(err error) {
	c.t.Helper()
	if err != nil {
		c.t.Fatal(err)
	}
}

func (c checkout) path(name string) string { return filepath.Join(c.dir, name) }

func (c checkout) write(name, content string) {
	c.t.Helper()
	c.must(disk.WriteAtomic(c.path(name), []byte(content), 0o644))
}

func (c checkout) read(name string) string {
	data, _ := os.ReadFile(c.path(name))
	return string(data)
}

// dots returns a picture of 8 by 8 pixels, with the first n of its diagonal white.
func dots(n int) *image.RGBA {
	p := image.NewRGBA(image.Rect(0, 0, 8, 8))
	for i := range n {
		p.Set(i, i, color.White)
	}
	return p
}

// step gives a golden's check the folders of a test.
func (c checkout) step(test string, p rpc.Golden) rpc.Golden {
	if p.Dir == "" {
		p.Dir = "src/testdata"
	}
	p.Dir = c.path(p.Dir)
	p.Results = c.path(filepath.Join(disk.ResultsDir, test+disk.FailedSuffix))
	return p
}

// check returns the failure of a golden's check in a test, or nil.
func (c checkout) check(test string, p rpc.Golden, screen *image.RGBA, renderer string) *rpc.Error {
	_, err := golden.Check(c.step(test, p), screen, golden.Origin{Renderer: renderer})
	failure, _ := errors.AsType[*rpc.Error](err)
	return failure
}

// fail is check for a golden that must fail.
func (c checkout) fail(test string, p rpc.Golden, screen *image.RGBA, renderer string) {
	c.t.Helper()
	if c.check(test, p, screen, renderer) == nil {
		c.t.Fatalf("the golden %s has passed", p.Name)
	}
}

func (c checkout) checkLines(test string, p rpc.Golden, lines ...string) *rpc.Error {
	_, err := golden.CheckLines(c.step(test, p), lines)
	failure, _ := errors.AsType[*rpc.Error](err)
	return failure
}

// store writes a golden.
func (c checkout) store(p rpc.Golden, screen *image.RGBA) {
	c.t.Helper()
	p.Update = true
	if failure := c.check("store", p, screen, "llvmpipe"); failure != nil {
		c.t.Fatal(failure)
	}
}

// accept checks the statuses that accepting leaves.
func (c checkout) accept(q Query, force bool, want ...Status) Result {
	c.t.Helper()
	q.Dir = c.path(q.Dir)
	result, err := Accept(q, force)
	c.must(err)
	var got, wanted []string
	for _, g := range result.Goldens {
		got = append(got, string(g.Status))
	}
	refused := false
	for _, status := range want {
		wanted = append(wanted, string(status))
		refused = refused || (status != Accepted && status != Matches)
	}
	if strings.Join(got, " ") != strings.Join(wanted, " ") || refused != (result.Error != nil) {
		c.t.Fatalf("got %v and the error %v, want %v:\n%s", got, result.Error, want, result)
	}
	return result
}

func wantError(t *testing.T, err error, part string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), part) {
		t.Errorf("got the error %v, want one with %q", err, part)
	}
}
