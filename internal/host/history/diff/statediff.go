package diff

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/ebipilot/ebipilot/internal/protocol/statetree"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
)

const (
	// maxChanges is how many changes a message names.
	maxChanges = 5
	// longestValue is how many bytes of a value a change shows.
	longestValue = 200
)

// stateDiffer collects the differences between two whole states.
type stateDiffer struct {
	was, now *wholeState
	// scoped is true if some of the state is left out. A value that is written in such a part may
	// be shared with a part that counts, so its links must then be followed.
	scoped bool
	// skipEmbedded is the scope's SkipEmbedded.
	skipEmbedded bool
	// links has the pairs that are yet to be followed, and followed those that have been.
	links    []pairing
	followed map[[2]*value]bool
	// builds is nil unless the states are of two builds.
	builds *Builds

	changes []rpc.Change
	// noted has the paths of the libraries' internals that differ.
	noted []string
	// lost has the paths of the links that lead into a checksum which is left out.
	lost []string
	// unshared has the first few paths that the two builds declare differently.
	unshared []string
}

// pairing is one place in both states. was or now is nil if that state lacks it.
type pairing struct {
	was, now *value
	at       *trail
	// library is where the library's internals that hold the place begin. It is nil for the game's.
	library *trail
}

// trail is a path. Few paths are ever shown, so its text is made only on demand.
type trail struct {
	parent  *trail
	name    string
	isIndex bool
}

func (t *trail) String() string {
	switch {
	case t.parent == nil:
		return t.name
	case t.isIndex:
		return t.parent.String() + "[" + t.name + "]"
	}
	return fieldPath(t.parent.String(), t.name)
}

// child pairs two children of p's values, of which one may be nil.
func (p pairing) child(was, now *value) pairing {
	either := cmp.Or(was, now)
	child := pairing{was: was, now: now, library: p.library}
	child.at = &trail{parent: p.at, name: either.name, isIndex: either.isElement}
	switch {
	case was.isMarked(statetree.GameMarker) || now.isMarked(statetree.GameMarker):
		child.library = nil
	case was.isMarked(statetree.LibraryMarker) && now.isMarked(statetree.LibraryMarker):
		child.library = child.at
	}
	return child
}

// compareMatches compares the places of the two states that have the same path, and all that they lead to.
func (d *stateDiffer) compareMatches(was, now []match) {
	for _, m := range slices.Concat(was, now) {
		// A pointer back to the game is not to drag all of it in.
		for _, ancestor := range m.ancestors {
			ancestor.comparedBy = d
		}
	}
	for _, p := range pairUp(was, now) {
		if d.builds != nil {
			d.compareDeclared(p)
		} else {
			d.compare(p)
		}
	}
	d.followLinks()
}

// pairUp joins the matches of two states by their paths.
func pairUp(was, now []match) []pairing {
	var pairings []pairing
	indexes := map[string]int{}
	pairingFor := func(m match) *pairing {
		path := m.at.String()
		if _, seen := indexes[path]; !seen {
			indexes[path] = len(pairings)
			pairings = append(pairings, pairing{at: m.at})
		}
		return &pairings[indexes[path]]
	}
	for _, m := range was {
		pairingFor(m).was = m.value
	}
	for _, m := range now {
		pairingFor(m).now = m.value
	}
	return pairings
}

func (d *stateDiffer) compareChild(parent pairing, was, now *value) {
	switch {
	case was.isIgnored() || now.isIgnored():
	case d.builds != nil && parent.isDeclared(was, now):
		d.compareDeclared(parent.child(was, now))
	default:
		d.compare(parent.child(was, now))
	}
}

func (d *stateDiffer) compare(p pairing) {
	switch {
	case len(d.changes) == maxChanges:
	case p.was == nil || p.now == nil:
		d.differ(p)
	case d.skipEmbedded && p.was.isEmbeddedFile() && p.now.isEmbeddedFile():
	case !d.scoped && bytes.Equal(p.was.raw, p.now.raw):
	case (d.scoped || d.builds != nil) && (p.was.isLink() || p.now.isLink()):
		d.links = append(d.links, p)
	default:
		d.compareContents(p)
	}
}

func (d *stateDiffer) compareContents(p pairing) {
	p.was.comparedBy = d
	p.now.comparedBy = d
	p.was.partner = p.now
	switch {
	case d.builds != nil && d.settleDeclarations(p):
	case p.was.isObject() && p.now.isObject():
		d.compareMembers(p)
	case p.was.isList() && p.now.isList():
		d.compareElements(p)
	case !bytes.Equal(p.was.raw, p.now.raw) && !sameString(p.was.raw, p.now.raw):
		d.differ(p)
	}
}

func (d *stateDiffer) compareMembers(p pairing) {
	sameName := func(a, b *value) bool { return a.name == b.name }
	if slices.EqualFunc(p.was.children, p.now.children, sameName) {
		for i, member := range p.was.children {
			d.compareChild(p, member, p.now.children[i])
		}
		return
	}
	unmatched := make(map[string]*value, len(p.now.children))
	for _, member := range p.now.children {
		unmatched[member.name] = member
	}
	for _, member := range p.was.children {
		d.compareChild(p, member, unmatched[member.name])
		delete(unmatched, member.name)
	}
	for _, member := range p.now.children {
		if _, added := unmatched[member.name]; added {
			d.compareChild(p, nil, member)
		}
	}
}

func (d *stateDiffer) compareElements(p pairing) {
	was := p.was.children
	now := p.now.children
	shared := min(len(was), len(now))
	if len(was) != len(now) {
		surplus := slices.Concat(was[shared:], now[shared:])
		if p.library == nil || slices.ContainsFunc(surplus, (*value).mayHoldGames) {
			d.addChange("len("+p.at.String()+")", fmt.Append(nil, len(was)), fmt.Append(nil, len(now)))
		} else {
			d.note(p.library)
		}
	}
	for i := range shared {
		d.compareChild(p, was[i], now[i])
	}
}

// followLinks compares what the links lead to, unless that has been compared where it is written.
func (d *stateDiffer) followLinks() {
	for len(d.links) > 0 {
		p := d.links[0]
		d.links = d.links[1:]
		was := d.was.follow(p.was)
		now := d.now.follow(p.now)
		isLost := was == nil || now == nil
		switch {
		case isLost && bytes.Equal(p.was.raw, p.now.raw):
			d.lost = append(d.lost, p.at.String())
		case isLost && d.builds != nil:
			d.lost = append(d.lost, p.at.String())
		case isLost:
			d.differ(p)
		case d.followed[[2]*value{was, now}], d.builds != nil && d.isSettled(was, now):
		case d.builds == nil && was.comparedBy == d && now.comparedBy == d:
			if !bytes.Equal(p.was.raw, p.now.raw) {
				d.differ(p)
			}
		default:
			d.followed[[2]*value{was, now}] = true
			p.was = was
			p.now = now
			d.compare(p)
		}
	}
}

// differ records that a place differs as a whole.
func (d *stateDiffer) differ(p pairing) {
	if p.library != nil && !p.was.mayHoldGames() && !p.now.mayHoldGames() {
		d.note(p.library)
		return
	}
	d.addChange(p.at.String(), p.was.brief(), p.now.brief())
}

func (d *stateDiffer) addChange(path string, was, now json.RawMessage) {
	if len(d.changes) < maxChanges {
		d.changes = append(d.changes, rpc.Change{Path: path, Was: was, Now: now})
	}
}

func (d *stateDiffer) note(library *trail) {
	if len(d.noted) < maxChanges {
		d.noted = addNew(d.noted, library.String())
	}
}

// sameString reports whether two values are one string, escaped in two ways.
func sameString(a, b json.RawMessage) bool {
	var textA, textB *string
	if json.Unmarshal(a, &textA) != nil || json.Unmarshal(b, &textB) != nil {
		return false
	}
	return textA != nil && textB != nil && *textA == *textB
}

func fieldPath(path, name string) string {
	needsQuotes := func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	if name == "" || strings.ContainsFunc(name, needsQuotes) {
		return path + "[" + strconv.Quote(name) + "]"
	}
	return strings.TrimPrefix(path+"."+name, ".")
}

// brief returns a value as a change shows it. v may be nil.
func (v *value) brief() json.RawMessage {
	if v == nil {
		return json.RawMessage("null")
	}
	raw := withoutMapMarks(v.raw[:min(len(v.raw), 2*longestValue)])
	if len(raw) > longestValue || len(v.raw) > 2*longestValue {
		return words.JSONOrNil(strings.ToValidUTF8(string(raw[:min(len(raw), longestValue)]), "") + "…")
	}
	return raw
}
