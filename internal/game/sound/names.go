package sound

import (
	"cmp"
	"embed"
	"io/fs"
	"path/filepath"
	"reflect"

	"github.com/ebipilot/ebipilot/internal/game/state"
)

// Names names a game's sounds by state paths and files. It belongs to the game loop.
type Names struct {
	// folder is the one that the game runs in.
	folder fs.FS
	root   any
	// device returns nil until the game has made an audio context.
	device func() *Device
	files  files
}

// NewNames returns the names under a root.
func NewNames(root any, folder fs.FS, device func() *Device) *Names {
	return &Names{root: root, folder: folder, device: device, files: newFiles()}
}

// Named is a player with its names.
type Named struct {
	Player
	// Paths lead to the engine's player, to a reader that it plays or to that reader's bytes,
	// the shortest first.
	Paths []string
	// File is the file that it plays, or "".
	File string
}

// Path returns the shortest of Paths, or "".
func (n Named) Path() string {
	if len(n.Paths) == 0 {
		return ""
	}
	return n.Paths[0]
}

// Players is Device.Players with names, for which it goes through the game's state.
func (n *Names) Players() []Named {
	device := n.device()
	if device == nil {
		return nil
	}
	players := device.Players()
	if len(players) == 0 {
		return nil
	}
	return n.name(players, n.search())
}

// index has all in the game's state that could be played, whether or not it has been.
type index struct {
	// objects and paths go together, the shortest path first.
	objects []object
	paths   []string
	// pointers keeps the objects' addresses from being reused.
	pointers []reflect.Value
	// cost is how many values the search went through.
	cost int
}

func (n *Names) search() index {
	// What cannot be read, or lies beyond the search's budget, simply gives no name.
	searched, _ := state.Search(n.root, mayNameSound, nil)
	found := index{cost: searched.Looked}
	_ = state.Guard(func() {
		for _, each := range searched.Found {
			v := each.Value
			if v.Type() == embeddedType {
				n.files.add(v.Interface().(embed.FS))
				continue
			}
			if isPlayer(v) {
				v = voiceOf(v)
			}
			if isBytes(v) {
				// This refers to the bytes, whatever the game's variable is given later.
				v = reflect.ValueOf(v.Bytes())
			}
			found.objects = append(found.objects, objectOf(v))
			found.paths = append(found.paths, each.Path.String())
			found.pointers = append(found.pointers, v)
		}
	})
	n.files.add(n.folder)
	return found
}

var embeddedType = reflect.TypeFor[embed.FS]()

func mayNameSound(v reflect.Value) bool {
	if v.Kind() != reflect.Struct {
		return isBytes(v)
	}
	return v.Type() == embeddedType || isPlayer(v) || reflect.PointerTo(v.Type()).Implements(readerType)
}

// name gives each player its file, and the paths of those objects that are its own.
func (n *Names) name(players []Player, known index) []Named {
	named := make([]Named, len(players))
	for i, p := range players {
		named[i].Player = p
		// A source that cannot be read has no name.
		_ = state.Guard(func() { n.nameOne(&named[i], known) })
	}
	return named
}

func (n *Names) nameOne(p *Named, known index) {
	from := originOf(p.voice.source)
	from.objects[objectOf(reflect.ValueOf(p.voice).Elem())] = true
	for i, id := range known.objects {
		// A game that is itself the reader has an empty path.
		if from.objects[id] && known.paths[i] != "" {
			p.Paths = append(p.Paths, known.paths[i])
		}
	}
	p.File = filepath.ToSlash(from.file)
	for _, contents := range from.contents {
		p.File = cmp.Or(p.File, n.files.nameOf(contents))
	}
}
