package project

import (
	"io/fs"
	"maps"
	"strings"
	"testing"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/fork"
	"github.com/ebipilot/ebipilot/internal/protocol"
)

func TestAVendoredEbipilotIsUsedOrSaidNotToBe(t *testing.T) {
	type tree = map[string]string
	own := tree{"rpc/agent/a.go": "entry\n", "rpc/new.go": "ours"}
	cases := []struct {
		name     string
		vendored tree
		// want is nil if the vendored files are to be built as they are.
		want tree
		// unused is the files that the user is to be told of.
		unused     string
		ownPatches bool
	}{
		{name: "an edited agent", vendored: tree{"rpc/agent/a.go": "entry\r\n", "rpc/new.go": "edited"}},
		{
			name:       "another version with its patches",
			vendored:   tree{"rpc/agent/a.go": "old", "patches/theirs.go": ""},
			ownPatches: true,
		},
		{
			name:     "another version without them",
			vendored: tree{"rpc/agent/a.go": "old", "rpc/old.go": "old", "state/s.go": "theirs"},
			want:     tree{"rpc/agent/a.go": "entry\n", "rpc/new.go": "ours", "state/s.go": "theirs"},
			unused:   "its rpc/old.go, rpc/agent/a.go;",
		},
		{name: "an edited part", vendored: tree{"rpc/new.go": "edited"}, want: own, unused: "its rpc/new.go;"},
		{name: "an unedited part", vendored: tree{"rpc/new.go": "ours"}, want: own},
		{name: "no package in use", vendored: tree{}, want: own},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			onDisk := tree{}
			for name, text := range c.vendored {
				onDisk[protocol.Module+"/"+name] = text
			}
			p := Project{Vendor: newFolder(t, onDisk)}
			agent, err := p.readVendoredAgent()
			check(t, err)
			ownFiles := fork.Files{}
			for name, text := range own {
				ownFiles[name] = []byte(text)
			}
			want := c.want
			if want == nil {
				want = c.vendored
			}

			said := ""
			got := agent.toBuild(ownFiles, func(text string) { said += text })
			if !maps.EqualFunc(got, want, func(data []byte, text string) bool { return string(data) == text }) {
				t.Errorf("got %q, want %q", got, want)
			}
			if !strings.Contains(said, c.unused) || (said == "") != (c.unused == "") {
				t.Errorf("it said %q, want %q in it", said, c.unused)
			}
			if _, err := fs.Stat(agent.patches(), "theirs.go"); (err == nil) != c.ownPatches {
				t.Errorf("looking for the copy's own patches gave %v", err)
			}
		})
	}
}

func TestVendoredAgentLeavesOutModuleLibrary(t *testing.T) {
	p := &Project{Vendor: newFolder(t, map[string]string{
		"github.com/ebipilot/ebipilot/ebipilot.go":        "package ebipilot",
		"github.com/ebipilot/ebipilot/library/library.go": "package library",
	})}
	agent, err := p.readVendoredAgent()
	check(t, err)
	if _, kept := agent.files["ebipilot.go"]; !kept || len(agent.files) != 1 {
		t.Errorf("it has %q", agent.files)
	}
}
