package build

import (
	"slices"
	"testing"

	"github.com/ebipilot/ebipilot/internal/protocol"
)

func TestOnlyAGamesOwnPackagesAreCounted(t *testing.T) {
	const (
		engine  = protocol.EngineModule
		example = engine + "/examples/2048"
		common  = "a.io/library a.io/library false\n" +
			protocol.Module + "/rpc " + protocol.Module + " true\n" +
			engine + " " + engine + " false\n"
	)
	tests := []struct {
		name, list string
		want       []string
	}{
		{
			name: "a game in a workspace",
			list: common + "a.io/shared a.io/shared true\na.io/game/level a.io/game true\na.io/game/cmd a.io/game true\n",
			want: []string{"a.io/shared", "a.io/game/level", "a.io/game/cmd"},
		},
		{
			name: "an example of the engine's",
			list: common + example + "/board " + engine + " false\n" + example + " " + engine + " false\n",
			want: []string{example + "/board", example},
		},
		{
			name: "a Go file",
			list: common + "command-line-arguments\n",
			want: []string{"command-line-arguments"},
		},
	}
	for _, test := range tests {
		if got := ownPackages(parsePackages(test.list)); !slices.Equal(got, test.want) {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}

func TestSummarizeCountsStatements(t *testing.T) {
	const profile = "mode: atomic\n" +
		"a.io/game/main.go:3.14,5.2 2 7\n" +
		"a.io/game/main.go:7.14,9.2 3 0\n" +
		"a.io/game/two words.go:3.14,5.2 4 1\n"
	got, err := summarize([]byte(profile))
	check(t, err)
	if got.Blocks != 3 || got.Statements != 9 || got.Covered != 6 || string(got.Profile) != profile {
		t.Errorf("got %+v", got)
	}
}
