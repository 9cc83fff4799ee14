package goldens

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/disk"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
)

// Query says which pending goldens are meant.
type Query struct {
	// Dir is the folder to work in. It is empty for the current one.
	Dir string
	// From has reports: folders, zip archives or HTML files. With none, the results folders below Dir are read.
	From []string
	// Names has goldens' names, or the paths of their files. With none, all are meant.
	Names []string
	// PerRenderer is as if each check had that field.
	PerRenderer bool
}

// Status says whether a pending golden can be accepted, or what has been done with it.
type Status string

// The statuses of a pending golden.
const (
	Ready Status = "ready"
	// Matches means that the golden on file would already pass.
	Matches Status = "matches"
	// Changed means that the golden is no longer the one that the check read.
	Changed Status = "changed"
	// Shared means that another step passed with the golden as it is, and may then fail.
	Shared Status = "shared"
	// Unmarked means that a report would replace a PNG that may be no golden, but one of the game's own.
	Unmarked Status = "unmarked"
	// Conflict means that checks have left different contents for the one golden.
	Conflict Status = "conflict"
	// Unusable means that the golden is outside the project, or that a file cannot be read or written.
	Unusable Status = "unusable"

	Accepted Status = "accepted"
	Rejected Status = "rejected"
)

// Pending is a golden that has failed its last check.
type Pending struct {
	Name string          `json:"name"`
	Kind disk.GoldenKind `json:"kind,omitempty"`
	// Path is the absolute path of the file that accepting writes. It is empty if there is none in this project.
	Path   string `json:"path,omitempty"`
	Status Status `json:"status"`
	// Summary says what differs, and Problem why the golden cannot be accepted as it stands.
	Summary string `json:"summary,omitempty"`
	Problem string `json:"problem,omitempty"`
	// Sources has the files in which it was found.
	Sources []string `json:"sources"`
	// Actual is the PNG or the text that the golden would become.
	Actual []byte `json:"-"`

	// chosen is the record to accept, and records has all that are for this golden.
	chosen  record
	records []record
}

// find returns the goldens that a query means, sorted by their paths.
func (q Query) find(p project) ([]Pending, error) {
	records, err := q.read(p)
	if err != nil {
		return nil, rpc.AsError(err, rpc.KindUsage)
	}
	byPath := map[string][]record{}
	var unusable []Pending
	for _, r := range records {
		r = q.compare(p, r)
		if r.err == nil {
			byPath[r.standing.Path] = append(byPath[r.standing.Path], r)
		} else {
			unusable = addUnusable(unusable, r)
		}
	}
	var all []Pending
	for _, path := range slices.Sorted(maps.Keys(byPath)) {
		all = append(all, q.judge(p, byPath[path]))
	}
	return q.choose(p, append(all, unusable...))
}

func (q Query) read(p project) ([]record, error) {
	if len(q.From) == 0 {
		return readResults(p.dir)
	}
	var records []record
	for _, source := range q.From {
		if !filepath.IsAbs(source) {
			source = filepath.Join(p.dir, source)
		}
		found, err := readReport(source)
		if err != nil {
			return nil, err
		}
		records = append(records, found...)
	}
	return records, nil
}

// compare fills in where a record's golden is here, and how the two compare.
func (q Query) compare(p project, r record) record {
	if r.err != nil {
		return r
	}
	r.PerRenderer = r.PerRenderer || q.PerRenderer
	r.shared, r.err = p.locate(r.Pending)
	if r.err != nil {
		return r
	}
	r.standing, r.err = r.Against(r.shared)
	// A renderer's own golden is another file, which may be a link.
	if r.err == nil && !p.holds(r.standing.Path) {
		r.err = fmt.Errorf("%s leads out of this project, %s", r.standing.Path, p.root())
	}
	return r
}

// addUnusable lists a record's golden only once, though a page and a folder may both have it.
func addUnusable(list []Pending, r record) []Pending {
	name := cmp.Or(r.Name, filepath.Base(r.source))
	i := slices.IndexFunc(list, func(g Pending) bool { return g.Name == name && g.Problem == r.err.Error() })
	if i < 0 {
		i = len(list)
		list = append(list, Pending{Name: name, Kind: r.Kind, Status: Unusable, Problem: r.err.Error(), chosen: r})
	}
	list[i].records = append(list[i].records, r)
	list[i].Sources = append(list[i].Sources, r.source)
	return list
}

// judge makes one Pending of the records that would write the same file.
func (q Query) judge(p project, records []record) Pending {
	// A record of an older golden is superseded by any of the present one.
	current := slices.DeleteFunc(slices.Clone(records), func(r record) bool { return r.standing.Changed })
	if len(current) == 0 {
		current = records
	}
	r := current[0]
	g := Pending{
		Name:    r.Name,
		Kind:    r.Kind,
		Path:    r.standing.Path,
		Status:  Ready,
		Summary: r.standing.Summary,
		Actual:  r.Actual,
		chosen:  r,
		records: records,
	}
	var shown []string
	matchedIn := ""
	for _, other := range current {
		g.Sources = append(g.Sources, other.source)
		shown = append(shown, p.show(other.source))
		matchedIn = cmp.Or(matchedIn, other.MatchedIn)
	}
	switch {
	case slices.ContainsFunc(current[1:], func(other record) bool { return !r.AgreesWith(other.Pending) }):
		g.Status = Conflict
		g.Problem = "checks have left different contents for it; give each step its own golden, or choose with --from " +
			"among " + words.JoinNames(slices.Compact(shown))
	case r.standing.Matches:
		g.Status = Matches
		g.Summary = ""
	case r.standing.Changed:
		g.Status = Changed
		g.Problem = "it has changed since that run; run the test again, or give --force"
	case matchedIn != "":
		g.Status = Shared
		g.Problem = matchedIn + " passed with it as it is, and may then fail; give each step its own golden, or give --force"
	case r.standing.Unmarked && len(q.From) > 0 && !inGoldensDir(p.show(g.Path)):
		g.Status = Unmarked
		g.Problem = "the file does not say that it is a golden, and may be one of the game's; if it is a golden, give --force"
	}
	return g
}

func inGoldensDir(path string) bool {
	return slices.Contains(strings.Split(filepath.ToSlash(path), "/"), disk.GoldensDir)
}

// choose returns the goldens that the query names. Each name must be that of goldens in one folder.
func (q Query) choose(p project, all []Pending) ([]Pending, error) {
	if len(q.Names) == 0 {
		return all, nil
	}
	for _, name := range q.Names {
		var paths []string
		folders := map[string]bool{}
		for _, g := range all {
			if g.isCalled(p, name) {
				folders[filepath.Dir(g.Path)] = true
				paths = append(paths, p.show(g.Path))
			}
		}
		if len(paths) == 0 {
			return nil, unknownName(name, all)
		}
		// A golden that is not in this project has no path, and is refused whichever is meant.
		delete(folders, filepath.Dir(""))
		if len(folders) > 1 {
			return nil, rpc.Errorf(rpc.KindUsage, "several goldens are called %q; give the path of %s",
				name, strings.Join(paths, " or "))
		}
	}
	return slices.DeleteFunc(all, func(g Pending) bool {
		return !slices.ContainsFunc(q.Names, func(name string) bool { return g.isCalled(p, name) })
	}), nil
}

// isCalled reports whether a name, with or without its file's suffix, or a path means this golden.
func (g Pending) isCalled(p project, name string) bool {
	slashed := filepath.ToSlash(name)
	if slashed == g.Name || slashed == g.Name+g.Kind.Suffix() {
		return true
	}
	if !filepath.IsAbs(name) {
		name = filepath.Join(p.dir, name)
	}
	return g.Path != "" && (filepath.Clean(name) == g.Path || name+g.Kind.Suffix() == g.chosen.shared)
}

func unknownName(name string, all []Pending) error {
	var names []string
	for _, g := range all {
		names = append(names, g.Name)
	}
	slices.Sort(names)
	hint := words.DidYouMeanOrChoices(name, slices.Compact(names))
	switch {
	case slices.Contains([]string{".zip", ".html"}, filepath.Ext(name)):
		hint = "; give a report with --from"
	case len(all) == 0:
		hint = "; a golden is pending from its failure until its next check"
	}
	return rpc.Errorf(rpc.KindUsage, "no golden %q is pending%s", name, hint)
}
