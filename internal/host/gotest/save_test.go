package gotest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/fork"
)

func folderWith(t *testing.T, name string, files map[string]string) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), name)
	contents := fork.Files{}
	for file, text := range files {
		contents[file] = []byte(text)
	}
	if err := contents.Write(dir); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestATestFitsInItsPackage(t *testing.T) {
	game := folderWith(t, "game", map[string]string{
		"a_generate.go": "//go:build ignore\n\npackage main\n",
		"b.go":          "package world\n\nfunc {",
		"old_test.go":   "package world_test\n\nfunc TestBoss2() {}\n",
	})
	for _, test := range []struct{ dir, file, want string }{
		{game, "boss-2_test.go", "world_test.TestBoss22"},
		{game, "old_test.go", "world_test.TestOld"},
		{game, "main_test.go", "world_test.TestMain2"},
		{folderWith(t, "play-tests", nil), "first_coin_test.go", "playtests_test.TestFirstCoin"},
		{folderWith(t, "2048", nil), "1_test.go", "playtests_test.Test1"},
	} {
		p := readPackage(test.dir, test.file)
		if got := p.testPackage() + "." + p.freeTestName(test.file); got != test.want {
			t.Errorf("for %s got %s, want %s", test.file, got, test.want)
		}
	}
}

func TestANameThatGoTestWouldPassOverIsRefused(t *testing.T) {
	for name, isGood := range map[string]bool{
		"a/walk_test.go":     true,
		"walk.go":            false,
		"_walk_test.go":      false,
		"robot_arm_test.go":  false,
		"walk_linux_test.go": false,
	} {
		if err := checkFileName(name); (err == nil) != isGood {
			t.Errorf("for %s got %v", name, err)
		}
	}
}

func TestOnlyAnUneditedTestIsReplaced(t *testing.T) {
	path := filepath.Join(folderWith(t, "game", map[string]string{"a_test.go": "saved"}), "a_test.go")
	if checkReplaceable(path, nil) == nil || checkReplaceable(path, []byte("saved before an edit")) == nil {
		t.Error("a user's file would be replaced")
	}
	if err := checkReplaceable(path, []byte("saved")); err != nil {
		t.Error(err)
	}
}

func TestAdviceSaysWhatToRunAndChangesNothing(t *testing.T) {
	t.Setenv("GOFLAGS", "-mod=mod")
	t.Setenv("GOPROXY", "off")
	t.Setenv("GOWORK", "off")
	const plain = "module game\n\ngo 1.26.0\n"
	for goMod, want := range map[string]string{
		plain: "go get github.com/ebipilot/ebipilot/testkit@main",
		plain + "\nrequire github.com/ebipilot/ebipilot v0.4.0\n": "go mod tidy",
	} {
		dir := folderWith(t, "game", map[string]string{"go.mod": goMod})
		if advice := advise(t.Context(), dir); len(advice) != 1 || !strings.Contains(advice[0], want) {
			t.Errorf("got %q, want %s", advice, want)
		}
		if after, _ := os.ReadFile(filepath.Join(dir, "go.mod")); string(after) != goMod {
			t.Errorf("go.mod has become:\n%s", after)
		}
	}
}
