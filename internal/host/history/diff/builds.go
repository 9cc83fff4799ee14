package diff

import (
	"bytes"
	"cmp"
	"encoding/json"
	"regexp"
	"slices"

	"github.com/ebipilot/ebipilot/internal/protocol/statetree"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
)

// This file has the rules for the states of two builds of a game, where a change to a declaration is
// no difference by itself.

const (
	// These members name a struct's type and a func's function.
	typeMember = "$type"
	funcMember = "$func"
	// opaqueMarker stands for a value that is not read, and has only the name of its type.
	opaqueMarker = "$opaque"
	// maxUnshared is how many paths are kept of those that the builds declare differently.
	maxUnshared = 20
)

// Builds says how the build that is compared with differs from the other, apart from its behaviour.
type Builds struct {
	// Paths has each of the base build's files and folders that a game may know, with the other build's.
	Paths [][2]string
	// Renamed has the names of the types and functions that only one of the builds has in some package.
	Renamed []string
}

// AcrossBuilds says that each state which is compared with is from another build. Both states must
// then have their maps marked.
func (c *Comparison) AcrossBuilds(builds Builds) { c.builds = &builds }

// Unshared returns the first few paths that were left out because only one build has them, or
// because the builds give them different types.
func (c *Comparison) Unshared() []string { return c.unshared }

// withHeadPaths returns a state of the base build as it would be in the other's folder.
func (b *Builds) withHeadPaths(state []byte) []byte {
	inJSON := func(path string) []byte { return bytes.Trim(words.JSONOrNil(path), `"`) }
	for _, paths := range b.Paths {
		state = bytes.ReplaceAll(state, inJSON(paths[0]), inJSON(paths[1]))
	}
	return state
}

var (
	identifier = regexp.MustCompile(`[\pL_][\pL\pN_]*`)
	// closureName matches a part of the name of a function literal, which changes as lines are added above it.
	closureName = regexp.MustCompile(`^func\d+$`)
)

// mayBeOneName reports whether two names of a type or a function may stand for the same.
func (b *Builds) mayBeOneName(was, now []byte) bool {
	isUnsteady := func(part string) bool { return slices.Contains(b.Renamed, part) || closureName.MatchString(part) }
	hasUnsteady := func(name []byte) bool {
		return slices.ContainsFunc(identifier.FindAllString(string(name), -1), isUnsteady)
	}
	return hasUnsteady(was) && hasUnsteady(now)
}

// isDeclared reports whether two children of p's values are fields or variables, and not elements or entries.
func (p pairing) isDeclared(was, now *value) bool {
	return !cmp.Or(was, now).isElement && !p.was.isMap && !p.now.isMap
}

// compareDeclared is compare for a field, a variable or a package.
func (d *stateDiffer) compareDeclared(p pairing) {
	switch {
	case p.at.name == typeMember || p.at.name == funcMember:
		// settleDeclarations has seen to these.
	case p.was == nil || p.now == nil:
		d.leaveOut(p)
	default:
		d.compare(p)
	}
}

// settleDeclarations deals with two values of different types, and reports whether they were.
func (d *stateDiffer) settleDeclarations(p pairing) bool {
	if p.was.isNull() || p.now.isNull() {
		return false
	}
	was, isWasNamed := p.was.declaredName()
	now, isNowNamed := p.now.declaredName()
	areNamed := isWasNamed && isNowNamed
	switch {
	case areNamed && !bytes.Equal(was, now) && !d.builds.mayBeOneName(was, now):
		d.differ(pairing{was: &value{raw: was}, now: &value{raw: now}, at: p.at, library: p.library})
	case areNamed && (p.was.marker == funcMember || p.now.marker == funcMember):
		// A function with no variables has nothing else to compare.
	case p.was.marker == opaqueMarker && p.now.marker == opaqueMarker:
	case p.was.marker == "" && p.now.marker == "" && p.was.form() != p.now.form():
		d.leaveOut(p)
	default:
		return false
	}
	return true
}

// declaredName returns the name of the type that an interface holds, or of a func's function.
func (v *value) declaredName() (name json.RawMessage, ok bool) {
	if v.marker == funcMember {
		_, name, _ = bytes.Cut(bytes.TrimSuffix(v.raw, []byte("}")), []byte(":"))
		return name, true
	}
	if !v.isObject() || v.isMap {
		return nil, false
	}
	if member := cmp.Or(v.member(typeMember), v.member(funcMember)); member != nil {
		return member.raw, true
	}
	return nil, false
}

func (v *value) isNull() bool { return string(v.raw) == "null" }

// form is as much of a value's type as a whole state shows. A marker has none, since a list that
// grows may turn into a checksum.
type form int

const (
	numberForm form = iota
	listForm
	structForm
	mapForm
	stringForm
	boolForm
)

func (v *value) form() form {
	switch {
	case v.isMap:
		return mapForm
	case v.isObject():
		return structForm
	case v.isList():
		return listForm
	case bytes.HasPrefix(v.raw, []byte(`"`)):
		return stringForm
	case string(v.raw) == "true" || string(v.raw) == "false":
		return boolForm
	default:
		return numberForm
	}
}

// isSettled reports whether a link to two values need not be followed: they have been compared
// with each other, or lie on the way to a scope's path. Which place has a shared value written out
// depends on the order of fields, so the links themselves say nothing.
func (d *stateDiffer) isSettled(was, now *value) bool {
	if was.comparedBy != d || now.comparedBy != d {
		return false
	}
	return was.partner == now || was.partner == nil
}

func (d *stateDiffer) leaveOut(p pairing) {
	if p.library == nil && len(d.unshared) < maxUnshared {
		d.unshared = addNew(d.unshared, AnyElement(p.at.String()))
	}
}

// elementInPath matches an index, or a key that is a number, such as an entity's.
var elementInPath = regexp.MustCompile(`\[\d+\]|\.\d+\b`)

// AnyElement returns a path with [*] in place of each index.
func AnyElement(path string) string { return elementInPath.ReplaceAllLiteralString(path, "[*]") }

// withoutMapMarks returns some of a whole state's text without each statetree.MapMember.
func withoutMapMarks(text []byte) []byte {
	const mark = `"` + statetree.MapMember + `":true}`
	text = bytes.ReplaceAll(text, []byte(","+mark), []byte("}"))
	return bytes.ReplaceAll(text, []byte(mark), []byte("}"))
}
