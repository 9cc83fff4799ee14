package why

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/ebipilot/ebipilot/internal/host/history/watchpoint"
	"github.com/ebipilot/ebipilot/internal/protocol/watched"
	"github.com/ebipilot/ebipilot/rpc"
)

// catch is what the watchpoints saw in a tick.
type catch struct {
	// failure is why there were none. The other fields are then empty.
	failure error

	route watched.Route
	// before is the route as the tick began, and after is the path's new route as it ended.
	before, after watched.Reading
	hits          []watchpoint.Hit
	// sites has an element for each hit.
	sites []rpc.CallSite
	// missed is what Watch.Missed returned.
	missed []int
}

// statement is the hits of one assignment. A string, a slice or a struct takes several instructions to write.
type statement struct {
	words []int
	after watched.Reading
	site  rpc.CallSite
}

func (c catch) statements() []statement {
	var list []statement
	for i, hit := range c.hits {
		last := len(list) - 1
		isNew := last < 0 || !slices.Equal(list[last].site.Stack, c.sites[i].Stack) ||
			slices.ContainsFunc(hit.Words, func(word int) bool { return slices.Contains(list[last].words, word) })
		if isNew {
			list = append(list, statement{site: c.sites[i]})
			last++
		}
		list[last].words = append(list[last].words, hit.Words...)
		list[last].after = hit.After
	}
	return list
}

// differ reports whether the value is another in two readings, wherever it is.
func (c catch) differ(a, b watched.Reading) bool {
	count := len(c.route.Words)
	switch {
	case a.Astray != b.Astray, (len(a.Contents) == count) != (len(b.Contents) == count):
		return true
	case c.route.Format != "" || len(a.Contents) != count:
		return !bytes.Equal(a.Value, b.Value)
	}
	first := slices.IndexFunc(c.route.Words, func(word watched.Word) bool { return word.Role == watched.Value })
	return !slices.Equal(a.Contents[first:], b.Contents[first:])
}

// explain gives a change its writes and its place, and returns notes on what they may lack.
func (c catch) explain(change *rpc.LastChange) []string {
	if c.failure != nil {
		return []string{"there is no line: " + rpc.AsError(c.failure, rpc.KindRefused).Message}
	}
	latest := c.before
	for _, s := range c.statements() {
		changed := c.differ(latest, s.after)
		latest = s.after
		word := c.route.Words[slices.Min(s.words)]
		direct := c.route.Words[slices.Max(s.words)].Role == watched.Value
		// Most writes to a list on the way, such as adding another element, leave the value as it is.
		if !changed && !direct {
			continue
		}
		write := rpc.Write{Value: s.after.Value, CallSite: s.site}
		if word.Role != watched.Value || c.route.Short {
			write.Through = word.Path
		}
		if write.Through == change.Path {
			write.Through = ""
		}
		change.Writes = append(change.Writes, write)
		if changed {
			change.Place = write.Place
		}
	}
	note, inDoubt := c.caveat(change, latest)
	if inDoubt {
		change.Place = ""
	}
	if note == "" {
		return nil
	}
	return []string{note}
}

// caveat says what the writes may lack, given the reading after the last. inDoubt is true if the last
// write that changed the value need not be the one that gave it.
func (c catch) caveat(change *rpc.LastChange, latest watched.Reading) (note string, inDoubt bool) {
	const moved = "the value may have moved, as a map's do when it grows, or the path may pick another element"
	switch {
	case len(c.hits) == watchpoint.MaxHits:
		return fmt.Sprintf("only the tick's first %d writes were caught", watchpoint.MaxHits), true
	case len(change.Writes) == 0 && (change.From == nil || change.To == nil):
		return "no write was caught, as the value came or went with what holds it, such as an entity", true
	case len(change.Writes) == 0:
		return "no write was caught; " + moved, true
	case c.route.Format == "" && !c.route.Short:
		return "", false
	case c.route.Short:
		through := c.route.Words[len(c.route.Words)-1].Path
		return fmt.Sprintf("the value came or went in that tick, so only the writes to %s were caught", through),
			len(change.Writes) > 1
	case latest.Astray:
		return "the last write made the path lead elsewhere, and any writes there were not caught", false
	case !bytes.Equal(latest.Value, c.after.Value):
		return "a later write was not caught; " + moved, true
	}
	return "", false
}
