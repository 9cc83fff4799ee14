// Package sprites names the images that a frame drew, by the state paths that lead to them and
// the files that they were decoded from, and finds them on the screen by a name or a picture.
// All of it belongs to the game loop.
package sprites

import (
	"cmp"
	"embed"
	"image"
	"io/fs"
	"slices"
	"strings"

	"github.com/ebipilot/ebipilot/internal/game/assets"
	"github.com/ebipilot/ebipilot/internal/game/scene"
	"github.com/ebipilot/ebipilot/internal/game/state"
)

const (
	// valuesPerTick is how much of the game's state a wait may go through for each tick, on average.
	valuesPerTick = 2000
	// maxAge is the most ticks for which a wait goes by the paths that it last found.
	maxAge = 120
)

// Names knows the names of a game's images.
type Names struct {
	root     any
	sourceOf func(any) scene.Source
	tick     func() int64

	// images has the images in the game's state, the shortest path first, and first the first path of each.
	images []named
	first  map[scene.Source]string
	// searchedAt is the tick at which those were found, and cost how many values that went through.
	searchedAt int64
	cost       int
	// usedAt is the last tick at which they were asked for.
	usedAt int64
	files  files
}

// named is a path that led to an image.
type named struct {
	path   state.Path
	text   string
	source scene.Source
}

// NewNames returns the names under a root. sourceOf returns what a value is if it is one of
// the engine's images, and otherwise zero.
func NewNames(root any, folder fs.FS, sourceOf func(any) scene.Source, tick func() int64) *Names {
	return &Names{root: root, files: files{folder: folder}, sourceOf: sourceOf, tick: tick}
}

// Refresh goes through the game's state for its images.
func (n *Names) Refresh() {
	n.images = nil
	n.first = map[scene.Source]string{}
	n.searchedAt = n.tick()
	n.usedAt = n.searchedAt
	n.cost = state.EachOpaque(n.root, func(at state.Path, value any) {
		if embedded, ok := value.(*embed.FS); ok {
			n.files.addEmbedded(*embedded)
			return
		}
		source := n.sourceOf(value)
		if source.Layer == nil {
			return
		}
		text := at.String()
		n.images = append(n.images, named{path: at, text: text, source: source})
		n.first[source] = cmp.Or(n.first[source], text)
	})
}

// keepUp is Refresh, but spares a big game most of its cost while the names are asked for on every tick.
func (n *Names) keepUp() {
	now := n.tick()
	waiting := n.first != nil && now-n.usedAt <= 1
	if !waiting || n.isDue(now) {
		n.Refresh()
	}
	n.usedAt = now
}

func (n *Names) isDue(now int64) bool {
	return now-n.searchedAt > min(int64(n.cost/valuesPerTick), maxAge)
}

func wholeOf(l *scene.Layer) scene.Source {
	return scene.Source{Layer: l, Region: image.Rectangle{Max: l.Size()}}
}

// Of returns the name of a part of an image, as of the last Refresh: its own path, or its
// image's path, or its image's file. It returns "" if there is none.
func (n *Names) Of(source scene.Source) string {
	if name := cmp.Or(n.first[source], n.first[wholeOf(source.Layer)]); name != "" {
		return name
	}
	return n.FileOf(source.Layer)
}

// Label is Of, but gives a whole image's file in place of a path through a list, which says
// less and changes sooner.
func (n *Names) Label(source scene.Source) string {
	name := n.Of(source)
	if strings.Contains(name, "[") && name == n.first[wholeOf(source.Layer)] {
		return cmp.Or(n.FileOf(source.Layer), name)
	}
	return name
}

// FileOf returns the file that an image was decoded from, or "".
func (n *Names) FileOf(l *scene.Layer) string {
	fingerprint, known := l.Origin()
	if !known {
		return ""
	}
	return n.files.nameOf(fingerprint)
}

// OnScreen returns the names of a view's sprites, each once, from the front.
func (n *Names) OnScreen(view scene.View) []string {
	n.keepUp()
	var names []string
	seen := map[string]bool{"": true}
	for i := len(view) - 1; i >= 0; i-- {
		for _, source := range view[i].Sources() {
			if name := n.Label(source); !seen[name] {
				seen[name] = true
				names = append(names, name)
			}
		}
	}
	return names
}

// Shows reports whether the last frame put a sprite of some name on the screen.
func (n *Names) Shows(name string) bool { return len(n.Find(scene.Look(), name)) > 0 }

// Find returns the indexes in a view of the sprites that have a name, in reading order.
//
// A name is tried as a whole state path, then as whole segments of a path or as the end of a
// file's path, and then as any part of either, in any case.
func (n *Names) Find(view scene.View, name string) []int {
	if source := n.resolve(name); source.Layer != nil {
		return drawsOf(view, selection{sources: map[scene.Source]bool{source: true}}.has)
	}
	n.keepUp()
	exact := n.selectBy(name, assets.HasSegments, assets.IsFileNamed)
	found := drawsOf(view, exact.has)
	if len(found) > 0 || len(exact.sources) > 0 {
		return found
	}
	return drawsOf(view, n.selectBy(name, assets.ContainsFold, assets.ContainsFold).has)
}

// Identify returns a name by which Find gives just the draw at an index, or "". It is asked on a
// person's clicks, so it goes through a big game's state only now and then.
func (n *Names) Identify(view scene.View, index int) string {
	if n.first == nil || n.isDue(n.tick()) {
		n.Refresh()
	}
	n.usedAt = n.tick()
	source := view[index].Sources()[0]
	for _, name := range []string{n.Label(source), n.Of(source), n.FileOf(source.Layer)} {
		// A path may have been found some ticks ago.
		current := name == n.FileOf(source.Layer) || n.resolve(name).Layer != nil
		if name != "" && current && slices.Equal(n.Find(view, name), []int{index}) {
			return name
		}
	}
	return ""
}

// PathsLike returns up to limit of the paths that lead to the same image as one does, the shortest first.
func (n *Names) PathsLike(path string, limit int) []string {
	n.Refresh()
	source := n.resolve(path)
	var paths []string
	for _, each := range n.images {
		if each.source == source && len(paths) < limit {
			paths = append(paths, each.text)
		}
	}
	return paths
}

// resolve returns the image that a state path leads to, or zero.
func (n *Names) resolve(text string) scene.Source {
	at, err := state.ParsePath(text)
	if err != nil {
		return scene.Source{}
	}
	return n.sourceAt(at)
}

func (n *Names) sourceAt(at state.Path) scene.Source {
	value, err := at.Query(n.root)
	if err != nil {
		return scene.Source{}
	}
	return n.sourceOf(value)
}

// selection is the images that a name stands for.
type selection struct {
	sources map[scene.Source]bool
	// byFile, if set, selects more.
	byFile func(*scene.Layer) bool
}

// has is true of any part of a selected image.
func (s selection) has(source scene.Source) bool {
	return s.sources[source] || s.sources[wholeOf(source.Layer)] || (s.byFile != nil && s.byFile(source.Layer))
}

func (n *Names) selectBy(name string, matchesPath, matchesFile func(text, name string) bool) selection {
	s := selection{
		sources: map[scene.Source]bool{},
		byFile: func(l *scene.Layer) bool {
			file := n.FileOf(l)
			return file != "" && matchesFile(file, name)
		},
	}
	for _, each := range n.images {
		if matchesPath(each.text, name) {
			// The path is followed afresh, as an animation changes what it leads to.
			s.sources[n.sourceAt(each.path)] = true
		}
	}
	return s
}
