package browser

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ebipilot/ebipilot/internal/protocol/handoff"
)

// siteOptions returns the options of a game in a folder "game", whose page is given from there.
func siteOptions(t *testing.T, page string) Options {
	t.Helper()
	files := fstest.MapFS{}
	for name, content := range map[string]string{
		"program":               "the program",
		"loader":                "the loader",
		"outside.txt":           "outside",
		"game/.env":             "hidden",
		"game/.git/config":      "hidden",
		"game/assets/Hero.png":  "hero",
		"game/both.txt":         "the game's",
		"game/web/both.txt":     "the page's",
		"game/web/index.html":   "index",
		"game/web/my page.html": "another page",
		"game/web/wasm_exec.js": "an old loader",
		"game/web/stale.wasm":   "\x00asm\x01\x00\x00\x00\x00\x72\x0ago:buildid",
		"game/web/physics.wasm": "\x00asm of another language",
	} {
		files[name] = &fstest.MapFile{Data: []byte(content)}
	}
	root := t.TempDir()
	if err := os.CopyFS(root, files); err != nil {
		t.Fatal(err)
	}
	var config handoff.Config
	config.Dir = filepath.Join(root, "game")
	if page != "" {
		config.Page = filepath.Join(config.Dir, page)
	}
	return Options{Config: config, Program: filepath.Join(root, "program"), Loader: filepath.Join(root, "loader")}
}

func TestWhatASiteServes(t *testing.T) {
	const missing = "404 page not found\n"
	for _, test := range []struct{ page, path, want string }{
		{"", "/", string(defaultPage)},
		{"", "/game.wasm", "the program"},
		{"", "/assets/Hero.png", "hero"},
		{"", "/both.txt", "the game's"},
		{"", "/web/", "index"},
		{"", "/favicon.ico", ""},

		{"", "/assets/hero.png", missing},
		{"", "/assets", missing},
		{"", "/assets/", missing},
		{"", "/.env", missing},
		{"", "/.git/config", missing},
		{"", "/../outside.txt", missing},
		{"", "/assets/%2e%2e/%2e%2e/outside.txt", missing},
		{"", "/..%5coutside.txt", missing},

		{"web", "/", "index"},
		{"web", "/both.txt", "the page's"},
		{"web", "/assets/Hero.png", "hero"},
		{"web", "/wasm_exec.js", "the loader"},
		{"web", "/js/wasm_exec.js", "the loader"},
		{"web", "/stale.wasm", "the program"},
		{"web", "/never/built.wasm", "the program"},
		{"web", "/physics.wasm", "\x00asm of another language"},
		{"web/my page.html", "/my%20page.html", "another page"},
	} {
		s, err := newSite(siteOptions(t, test.page))
		if err != nil {
			t.Fatal(err)
		}
		response := httptest.NewRecorder()
		s.ServeHTTP(response, httptest.NewRequest(http.MethodGet, test.path, nil))
		if got := response.Body.String(); got != test.want {
			t.Errorf("with the page %q, %s is %.60q, want %.60q", test.page, test.path, got, test.want)
		}
	}
}

func TestASiteTakesNoUpload(t *testing.T) {
	s, err := newSite(siteOptions(t, ""))
	if err != nil {
		t.Fatal(err)
	}
	response := httptest.NewRecorder()
	s.ServeHTTP(response, httptest.NewRequest(http.MethodPut, "/both.txt", strings.NewReader("new")))
	if response.Code != http.StatusMethodNotAllowed {
		t.Errorf("the status is %d", response.Code)
	}
}

func TestThePagesAddress(t *testing.T) {
	for page, want := range map[string]string{
		"":                 "/",
		"web":              "/",
		"web/index.html":   "/",
		"web/my page.html": "/my%20page.html",
	} {
		if s, err := newSite(siteOptions(t, page)); err != nil || s.address() != origin+want {
			t.Errorf("the site of %q is %+v, %v", page, s, err)
		}
	}
	for _, page := range []string{"assets", "gone.html"} {
		if _, err := newSite(siteOptions(t, page)); err == nil || !strings.Contains(err.Error(), "there is no page") {
			t.Errorf("the page %q gives %v", page, err)
		}
	}
}
