package rpc

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
)

// defaultVideoTicks repeats the default in the tag of Video.Ticks, for a caller that gives 0.
const defaultVideoTicks = 120

// Video runs ticks and saves what they drew as a GIF, an MP4 or a contact sheet. An MP4 needs
// ffmpeg on the game's PATH.
type Video struct {
	returns[FilmResult]
	Output  string  `json:"output" short:"o" arg:"word" required:"true" help:"the file to write: a .gif, an .mp4, or a .png contact sheet"`
	Ticks   int64   `json:"ticks" short:"n" min:"0" max:"1000000" default:"120" help:"how many ticks to run; 0 means the default"`
	Every   int64   `json:"every" min:"0" help:"keep one tick in this many; by default 2 for a GIF, 1 for an MP4, and what gives a sheet about 16"`
	Region  *Rect   `json:"region" help:"only this part, as X,Y,WIDTH,HEIGHT"`
	Scale   float64 `json:"scale" help:"multiply the size by this, by nearest neighbour"`
	MaxSize int     `json:"max_size" min:"0" help:"shrink each frame until no side is longer than this; for a sheet, 320 unless scale is given"`
	Stage   string  `json:"stage" enum:"screen,final" help:"screen, the default, is what Draw drew; final is after DrawFinalScreen"`
}

// Frames starts, saves or stops a rolling buffer of the latest frames. Unlike [Video], it runs
// no ticks, so it can film what other verbs do.
type Frames struct {
	returns[FilmResult]
	Action   string  `json:"action" short:"a" arg:"word" enum:"start,save,stop,status" help:"by default save if there is an output, and else status"`
	Output   string  `json:"output" short:"o" arg:"word" help:"for save, the file to write: a .gif, an .mp4, or a .png contact sheet"`
	Every    int64   `json:"every" min:"0" help:"keep or save one tick in this many; by default start keeps all, and save is as for video"`
	BudgetMB int     `json:"budget_mb" min:"0" max:"4096" help:"for start, the memory to keep frames in, in MiB; 0 means 64"`
	Last     int64   `json:"last" min:"0" help:"for save, only this many of the latest ticks"`
	Region   *Rect   `json:"region" help:"for save, only this part, as X,Y,WIDTH,HEIGHT"`
	Scale    float64 `json:"scale" help:"for save, multiply the size by this, by nearest neighbour"`
	MaxSize  int     `json:"max_size" min:"0" help:"for save, shrink each frame until no side is longer than this"`
}

// FilmResult describes the frames that [Video] or [Frames] saved, or those in the rolling
// buffer.
type FilmResult struct {
	Reply
	// Path is the file that was written, if any.
	Path   string `json:"path,omitempty"`
	Frames int    `json:"frames"`
	// From and To are the ticks of the first and the last frame.
	From int64 `json:"from"`
	To   int64 `json:"to"`
	// Bytes is the size of the file, or else of the buffer.
	Bytes int `json:"bytes"`
	// Keeping is set while the rolling buffer is on.
	Keeping bool `json:"keeping"`
}

func init() {
	catalog.Declare(catalog.Spec[Video, FilmResult]{
		Doc: catalog.Doc{
			Name:    "video",
			Group:   catalog.GroupPictures,
			Summary: "Run ticks and save them as a GIF, an MP4 or a contact sheet",
			Help: "It plays at the speed of game time. An MP4 needs ffmpeg on the game's PATH. Start input with --async\n" +
				"first, or use frames to film several commands.",
			Example: "ebipilot input --key Right --duration_ticks 60 --async\n" +
				"ebipilot video walk.gif --ticks 90\n" +
				"ebipilot video sheet.png --ticks 300",
		},
		Traits:  catalog.Traits{RunsTicks: true},
		Check:   checkVideo,
		Prepare: func(p *Video) error { return makeAbsolute(&p.Output) },
		Text:    func(_ Video, r FilmResult) string { return filmText(r) },
	})
	catalog.Declare(catalog.Spec[Frames, FilmResult]{
		Doc: catalog.Doc{
			Name:    "frames",
			Group:   catalog.GroupPictures,
			Summary: "Keep the latest frames, to see what led up to something",
			Help: "The oldest frames make room for new ones. Each frame that is kept has to be rendered, which slows a\n" +
				"fast-forward. They can be saved after a panic. For a launched game whose process has died, save needs\n" +
				"no start: it replays the game and films its last ticks, 120 by default.",
			Example: "ebipilot frames start\n" +
				"ebipilot frames save crash.gif --last 180\n" +
				"ebipilot frames stop",
		},
		Check:   checkFrames,
		Prepare: func(p *Frames) error { return makeAbsolute(&p.Output) },
		Text:    func(_ Frames, r FilmResult) string { return filmText(r) },
	})
}

func checkVideo(p *Video) error {
	if p.Ticks == 0 {
		p.Ticks = defaultVideoTicks
	}
	return checkFilm(p.Output, p.Scale)
}

// checkFrames picks the default action, and refuses the fields that the action would ignore.
func checkFrames(p *Frames) error {
	if p.Action == "" {
		p.Action = "save"
		if p.Output == "" {
			p.Action = "status"
		}
	}
	fields := []struct {
		name    string
		given   bool
		actions []string
	}{
		{name: "output", given: p.Output != "", actions: []string{"save"}},
		{name: "last", given: p.Last != 0, actions: []string{"save"}},
		{name: "region", given: p.Region != nil, actions: []string{"save"}},
		{name: "scale", given: p.Scale != 0, actions: []string{"save"}},
		{name: "max_size", given: p.MaxSize != 0, actions: []string{"save"}},
		{name: "budget_mb", given: p.BudgetMB != 0, actions: []string{"start"}},
		{name: "every", given: p.Every != 0, actions: []string{"start", "save"}},
	}
	for _, field := range fields {
		if field.given && !slices.Contains(field.actions, p.Action) {
			actions := strings.Join(field.actions, " or ")
			return catalog.Errorf(field.name, "%s is for the action %s, not %s", field.name, actions, p.Action)
		}
	}
	if p.Action == "save" {
		return checkFilm(p.Output, p.Scale)
	}
	return nil
}

// checkFilm checks the fields that say how frames are to be saved.
func checkFilm(output string, scale float64) error {
	switch strings.ToLower(filepath.Ext(output)) {
	case ".gif", ".mp4", ".png":
		return checkScale(scale)
	}
	return catalog.Errorf("output", "output must end in .gif, .mp4, or .png for a contact sheet; not %q", output)
}

func filmText(r FilmResult) string {
	span := fmt.Sprintf("%s of ticks %d to %d", words.Count(r.Frames, "frame"), r.From, r.To)
	switch {
	case r.Path != "":
		return fmt.Sprintf("OK: %s saved to %s", span, r.Path)
	case r.Keeping:
		return fmt.Sprintf("OK: keeping %s in %.1f MiB", span, float64(r.Bytes)/(1<<20))
	}
	return "OK: no frames are kept"
}
