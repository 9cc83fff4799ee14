package diff

import (
	"bytes"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/statetree"
)

// wholeState is a game's whole state, parsed.
type wholeState struct {
	// roots has a member for the game's value, named "", and one for each package and exporter.
	roots *value
	// byLabel has the values that a link can lead to. It is filled on first use.
	byLabel map[statetree.Label]*value
}

// value is one place in a whole state. It is nil for a place that the state lacks.
type value struct {
	// name is a member's name, or an element's index.
	name      string
	isElement bool
	// owner is the statetree.LibraryMarker or statetree.GameMarker that was around it, if one was.
	owner string
	// marker is the name of the marker that it is, if it is one.
	marker string
	// isMap is true for an object that had a statetree.MapMember.
	isMap    bool
	raw      []byte
	children []*value

	// ignored is true if the comparison is to leave this place out.
	ignored bool
	// comparedBy is the last differ that has dealt with this place, and so need not follow a link to it.
	comparedBy *stateDiffer
	// partner is the value of the other state that this one was last compared with.
	partner *value
}

func parseWhole(text []byte) *wholeState {
	p := wholeParser{text: text}
	roots := p.value()
	roots.children = slices.DeleteFunc(roots.children, func(v *value) bool { return v.name == statetree.UnreadMember })
	return &wholeState{roots: roots}
}

func (v *value) isObject() bool { return v.marker == "" && bytes.HasPrefix(v.raw, []byte("{")) }

func (v *value) isList() bool { return bytes.HasPrefix(v.raw, []byte("[")) }

// isLink reports whether v stands for a value that is written in another place.
func (v *value) isLink() bool { return v.marker == statetree.SameMarker }

func (v *value) isMarked(owner string) bool { return v != nil && v.owner == owner }

func (v *value) isIgnored() bool { return v != nil && v.ignored }

// isEmbeddedFile reports whether v is one of the files of an embed.FS.
// A state names no types, so it goes by the fields.
func (v *value) isEmbeddedFile() bool {
	const hashSize = 16
	isNamed := func(field *value, name string) bool { return field.name == name }
	return slices.EqualFunc(v.children, []string{"name", "data", "hash"}, isNamed) &&
		len(v.children[2].children) == hashSize
}

// isRest reports whether v stands for the end of a list or a map.
func (v *value) isRest() bool {
	return v.marker == statetree.RestMarker || v.name == statetree.RestMarker
}

// isChecksum reports whether v stands for values that were too many to write out.
func (v *value) isChecksum() bool { return v.marker == statetree.ChecksumMarker || v.isRest() }

// mayHoldGames reports whether there is, or may be, a value of the game's in some of a library's internals.
func (v *value) mayHoldGames() bool {
	if v == nil {
		return false
	}
	return v.owner == statetree.GameMarker || v.isChecksum() || slices.ContainsFunc(v.children, (*value).mayHoldGames)
}

// follow returns what a link leads to, or nil if that is inside a checksum. It returns any other value as it is.
func (s *wholeState) follow(v *value) *value {
	if !v.isLink() {
		return v
	}
	if s.byLabel == nil {
		s.byLabel = map[statetree.Label]*value{}
		s.index(s.roots, 0)
	}
	_, text, _ := bytes.Cut(v.raw, []byte(":"))
	label, ok := statetree.ParseLabel(string(bytes.Trim(text, `"}`)))
	if !ok {
		return nil
	}
	return s.byLabel[label]
}

func (s *wholeState) index(parent *value, label statetree.Label) {
	for _, child := range parent.children {
		if child.isList() || bytes.HasPrefix(child.raw, []byte("{")) && !child.isLink() {
			childLabel := label.Child(child.name)
			s.byLabel[childLabel] = child
			s.index(child, childLabel)
		}
	}
}

// wholeParser reads JSON that a game wrote, which is valid and has no spaces. It keeps each value's
// text and the order of members, and takes one pass, where encoding/json would take one for each level.
type wholeParser struct {
	text   []byte
	offset int
}

// peek returns the next byte, or 0 at the end.
func (p *wholeParser) peek() byte {
	if p.offset >= len(p.text) {
		return 0
	}
	return p.text[p.offset]
}

func (p *wholeParser) value() *value {
	start := p.offset
	v := &value{}
	switch p.peek() {
	case '{':
		v.children = p.children('}')
	case '[':
		v.children = p.children(']')
	case '"':
		p.skipString()
	default:
		p.skipLiteral()
	}
	v.raw = p.text[min(start, len(p.text)):min(p.offset, len(p.text))]
	if last := len(v.children) - 1; last >= 0 && v.children[last].name == statetree.MapMember {
		v.isMap = true
		v.children = v.children[:last]
		return v
	}
	if len(v.children) != 1 || !strings.HasPrefix(v.children[0].name, "$") {
		return v
	}
	inner := v.children[0]
	if inner.name == statetree.LibraryMarker || inner.name == statetree.GameMarker {
		inner.owner = inner.name
		return inner
	}
	v.marker = inner.name
	v.children = nil
	return v
}

// children reads an object or a list, up to and including the bracket that closes it.
func (p *wholeParser) children(closer byte) []*value {
	var children []*value
	p.offset++
	for p.peek() != closer && p.peek() != 0 {
		if len(children) > 0 {
			p.offset++ // This is the comma.
		}
		var name string
		if closer == '}' {
			name = p.name()
		} else {
			name = strconv.Itoa(len(children))
		}
		child := p.value()
		child.name = name
		child.isElement = closer == ']'
		children = append(children, child)
	}
	p.offset++
	return children
}

// name reads a member's name and the colon after it.
func (p *wholeParser) name() string {
	quoted := p.value().raw
	p.offset++
	if !bytes.ContainsRune(quoted, '\\') {
		return string(bytes.Trim(quoted, `"`))
	}
	var name string
	_ = json.Unmarshal(quoted, &name)
	return name
}

func (p *wholeParser) skipString() {
	p.offset++
	for p.peek() != '"' && p.peek() != 0 {
		if p.peek() == '\\' {
			p.offset++
		}
		p.offset++
	}
	p.offset++
}

func (p *wholeParser) skipLiteral() {
	for next := p.peek(); next != ',' && next != '}' && next != ']' && next != 0; next = p.peek() {
		p.offset++
	}
}
