package ebipilot_test

import (
	"os/exec"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/fork"
	"github.com/ebipilot/ebipilot/internal/protocol"
)

func goList(t *testing.T, args ...string) string {
	t.Helper()
	out, err := exec.Command("go", append([]string{"list"}, args...)...).CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return string(out)
}

// Requiring ebipilot must never move a game's engine version.
func TestModuleDoesNotRequireTheEngine(t *testing.T) {
	if deps := goList(t, "-deps", "-test", "./..."); strings.Contains(deps, "hajimehoshi/ebiten") {
		t.Error("a package imports the engine")
	}
}

// A game that imports the root package and ships must carry no agent.
func TestRootPackageOpensNothing(t *testing.T) {
	for dep := range strings.FieldsSeq(goList(t, "-tags=release", "-deps", ".")) {
		if dep == "net" || dep == "os/exec" || strings.Contains(dep, "/rpc") || strings.Contains(dep, "embed") {
			t.Errorf("it imports %s", dep)
		}
	}
}

// mayImport has, for each part of the project, the parts that it may import besides itself.
// A part is a package with all below it, less the parts that are listed in their own right.
var mayImport = map[string][]string{
	// Both a game and the programs that drive it have these.
	"internal/protocol": {"rpc", "inputmode"},
	"rpc":               {"internal/protocol"},
	"inputmode":         {},
	"patches":           {"internal/protocol"},

	// These run inside a game.
	"internal/game": {"internal/protocol", "rpc", "inputmode"},
	"rpc/agent":     {"internal/game", "internal/protocol", "rpc", "inputmode"},
	"state":         {"internal/game", "internal/protocol"},
	".":             {"internal/game", "internal/protocol", "inputmode"},

	// These run on the host. The toolchain imports the root package and patches for the files that they embed.
	"internal/host/osproc":       {},
	"internal/host/fieldschema":  shared,
	"internal/host/headlesstest": shared,
	"internal/host/progress":     shared,
	"internal/host/sentence":     shared,
	"script":                     append(shared, "internal/host/fieldschema", "internal/host/progress"),
	"internal/host/toolchain":    append(shared, "internal/host/osproc", ".", "patches"),
	"internal/host/loopback":     shared,
	"internal/host/browser":      append(shared, "internal/host/loopback", "internal/host/osproc"),
	"internal/host/process": append(shared,
		"internal/host/toolchain", "internal/host/osproc", "internal/host/browser"),
	"internal/host/history": append(shared, "internal/host/process", "internal/host/osproc"),
	"internal/host/owner": append(shared,
		"internal/host/history", "internal/host/process", "internal/host/toolchain", "internal/host/osproc",
		"internal/host/progress"),
	"internal/host/session": append(shared, "internal/host/progress",
		"internal/host/owner", "internal/host/history", "internal/host/process", "internal/host/toolchain", "script"),

	// From here up, a game is reached only through the session.
	"internal/host/evidence": throughSession,
	"internal/host/vet":      throughSession,
	"internal/host/gotest":   throughSession,
	"internal/host/inspect":  append(throughSession, "internal/host/gotest"),
	"internal/host/watch":    throughSession,
	"internal/host/report":   append(throughSession, "internal/host/evidence"),
	"internal/host/goldens":  append(throughSession, "internal/host/report"),
	"internal/host/explore":  append(throughSession, "internal/host/evidence", "internal/host/report"),
	"internal/host/suite": append(throughSession,
		"internal/host/evidence", "internal/host/report", "internal/host/goldens"),
	"internal/host/watch/rerun": append(throughSession,
		"internal/host/watch", "internal/host/suite", "internal/host/report", "internal/host/goldens"),
	"internal/host/compare": append(throughSession,
		"internal/host/evidence", "internal/host/report", "internal/host/explore", "internal/host/suite"),
	"testkit": append(throughSession, "internal/host/compare", "internal/host/vet",
		"internal/host/evidence", "internal/host/report", "internal/host/explore", "internal/host/headlesstest"),
	"internal/frontend": append(throughSession,
		"internal/host/suite", "internal/host/explore", "internal/host/report", "internal/host/fieldschema",
		"internal/host/osproc", "internal/host/compare", "internal/host/goldens", "internal/host/vet",
		"internal/host/inspect", "internal/host/loopback", "internal/host/gotest",
		"internal/host/watch", "internal/host/watch/rerun"),
	"cmd": {"internal/frontend"},
}

var (
	shared         = []string{"internal/protocol", "rpc", "inputmode"}
	throughSession = slices.Clip(append(shared,
		"internal/host/progress", "internal/host/sentence", "internal/host/session", "internal/host/toolchain", "script"))
)

// unrestricted has the code that only tests and maintainers run. It may import anything.
var unrestricted = []string{"internal/e2e", "internal/tools", "internal/host/toolchain/overlay/guest"}

// partOf returns the nearest listed part at or above a package, or "" if there is none.
func partOf(importPath string) string {
	if importPath == protocol.Module {
		return "."
	}
	for dir := strings.TrimPrefix(importPath, protocol.Module+"/"); dir != "."; dir = path.Dir(dir) {
		if _, listed := mayImport[dir]; listed || slices.Contains(unrestricted, dir) {
			return dir
		}
	}
	return ""
}

func TestImportsFollowTheLayout(t *testing.T) {
	for line := range strings.Lines(goList(t, "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...")) {
		fields := strings.Fields(line)
		importer := fields[0]
		part := partOf(importer)
		if part == "" {
			t.Errorf("%s is in no part of the layout", importer)
		}
		if slices.Contains(unrestricted, part) {
			continue
		}
		for _, imported := range fields[1:] {
			if !protocol.Within(imported, protocol.Module) {
				continue
			}
			if other := partOf(imported); other != part && !slices.Contains(mayImport[part], other) {
				t.Errorf("%s imports %s", importer, imported)
			}
		}
	}
}

// What is linked into a game must not change which modules the game depends on.
func TestCodeInGamesUsesOnlyTheStandardLibrary(t *testing.T) {
	const modulesOnly = `{{with .Module}}{{.Path}}{{end}}`
	linked := []string{".", "./rpc/...", "./state", "./inputmode", "./internal/game/...", "./internal/protocol/..."}
	for module := range strings.FieldsSeq(goList(t, append([]string{"-deps", "-f", modulesOnly}, linked...)...)) {
		if module != protocol.Module {
			t.Errorf("it uses %s", module)
		}
	}
}

// Importing one of these registers something for the whole process, such as an image format or a hash.
// A game could lean on that here, and fail once it is shipped.
var registering = regexp.MustCompile(
	`^(image/(png|gif|jpeg)|crypto/.*|time/tzdata|net/http.*|expvar|encoding/gob|database/sql|flag|testing|mime)$`)

func TestTheAgentRegistersNothingThatAGameCouldLeanOn(t *testing.T) {
	for _, system := range []string{"linux", "darwin", "windows"} {
		t.Setenv("GOOS", system)
		for imported := range strings.FieldsSeq(goList(t, "-deps", ".", "./rpc/agent", "./inputmode", "./state")) {
			if registering.MatchString(imported) {
				t.Errorf("on %s it imports %s", system, imported)
			}
		}
	}
}

func TestPatchesImportOnlyTheAgent(t *testing.T) {
	sets, err := fork.Sets(fork.Embedded())
	if err != nil {
		t.Fatal(err)
	}
	ourImport := regexp.MustCompile(`"` + protocol.Module + `[^"]*"`)
	want := []string{`"` + protocol.Module + `/rpc/agent"`}
	for _, set := range sets {
		imported := slices.Compact(ourImport.FindAllString(string(set.Diff()), -1))
		if !slices.Equal(imported, want) {
			t.Errorf("%s imports %v", set.Minor, imported)
		}
	}
}
