package browser

import (
	"bytes"
	_ "embed"
	"io"
	"net/http"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/ebipilot/ebipilot/rpc"
)

// origin is where the page finds itself, whichever port serves it. So it has the same address and the same
// storage in every run, a path may start with a slash, and the port's token is hidden from it.
// A name under localhost makes it a secure context, as a page that is shipped is.
const origin = "http://game.localhost"

const (
	indexFile  = "index.html"
	loaderFile = "wasm_exec.js"
)

//go:embed index.html
var defaultPage []byte

// site serves a page with the game and its assets.
type site struct {
	program, loader string
	// page is the name of the game's own HTML file in the first of folders, or "" if it is to have ours.
	page string
	// folders has those that files are looked for in, in order.
	folders []string
}

func newSite(o Options) (*site, error) {
	s := &site{program: o.Program, loader: o.Loader, folders: []string{o.Config.Dir}}
	page := o.Config.Page
	if page == "" {
		return s, nil
	}
	if info, err := os.Stat(page); err == nil && info.IsDir() {
		page = filepath.Join(page, indexFile)
	}
	if info, err := os.Stat(page); err != nil || !info.Mode().IsRegular() {
		return nil, rpc.Errorf(rpc.KindUsage,
			"there is no page %s; give an HTML file, or a folder that has an %s", page, indexFile)
	}
	s.page = filepath.Base(page)
	s.folders = slices.Insert(s.folders, 0, filepath.Dir(page))
	return s, nil
}

// address returns the URL of the page.
func (s *site) address() string {
	if s.page == indexFile {
		return origin + "/"
	}
	return origin + "/" + url.PathEscape(s.page)
}

func (s *site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.Method != http.MethodGet && r.Method != http.MethodHead {
		http.Error(w, "ebipilot serves only files.", http.StatusMethodNotAllowed)
		return
	}
	name := r.URL.Path
	if name == "/" && s.page == "" {
		http.ServeContent(w, r, indexFile, time.Time{}, bytes.NewReader(defaultPage))
		return
	}
	if strings.HasSuffix(name, "/") {
		name += indexFile
	}
	found := s.find(path.Clean(name))
	switch {
	case found != "":
		serveFile(w, r, path.Base(name), found)
	case name == "/favicon.ico":
		// The browser asks for this by itself, and would put a failure in the log.
		w.WriteHeader(http.StatusNoContent)
	default:
		http.NotFound(w, r)
	}
}

// find returns the file for a path of the site, or "".
func (s *site) find(name string) string {
	found := ""
	for _, folder := range s.folders {
		found = pick(folder, name)
		if found != "" {
			break
		}
	}
	switch {
	case path.Base(name) == loaderFile:
		return s.loader
	case path.Ext(name) == ".wasm" && (found == "" || isGoProgram(found)):
		// The page's own build of the game is stale, if there is one. It may have other modules too.
		return s.program
	default:
		return found
	}
}

// pick returns the regular file that a path leads to from a folder, or "". The path only chooses among what each
// folder lists, and never a hidden name. So it cannot lead out, and its case matters as it does on a web server.
func pick(folder, name string) string {
	found := folder
	for element := range strings.SplitSeq(strings.TrimPrefix(name, "/"), "/") {
		entries, _ := os.ReadDir(found) // What cannot be listed has nothing.
		i := slices.IndexFunc(entries, func(entry os.DirEntry) bool { return entry.Name() == element })
		if i < 0 || strings.HasPrefix(element, ".") {
			return ""
		}
		found = filepath.Join(found, entries[i].Name())
	}
	if info, err := os.Stat(found); err != nil || !info.Mode().IsRegular() {
		return ""
	}
	return found
}

// isGoProgram reports whether a module starts with the section in which Go's linker puts a build's ID.
func isGoProgram(file string) bool {
	const headSize = 32
	module, err := os.Open(file)
	if err != nil {
		return false
	}
	defer func() { _ = module.Close() }()
	head, _ := io.ReadAll(io.LimitReader(module, headSize)) // What cannot be read is no program.
	return bytes.Contains(head, []byte("go:buildid")) || bytes.Contains(head, []byte("go.buildid"))
}

// serveFile takes the type of the content from name.
func serveFile(w http.ResponseWriter, r *http.Request, name, file string) {
	content, err := os.Open(file)
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	defer func() { _ = content.Close() }()
	http.ServeContent(w, r, name, time.Time{}, content)
}
