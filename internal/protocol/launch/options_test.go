package launch

import (
	"reflect"
	"strings"
	"testing"

	"github.com/ebipilot/ebipilot/rpc"
)

func TestGivenOptionsGoOverABlock(t *testing.T) {
	for name, test := range map[string]struct{ given, block, want Options }{
		"what is left open comes from the block": {
			given: Options{GPU: true, Args: []string{}},
			block: Options{Dir: "a", Args: []string{"x"}, Render: "all"},
			want:  Options{GPU: true, Dir: "a", Args: []string{"x"}, Render: "all"},
		},
		"values and arguments are replaced": {
			given: Options{Render: "observed", Args: []string{"y"}, Seed: new(int64(0))},
			block: Options{Render: "all", Args: []string{"x"}, Seed: new(int64(5))},
			want:  Options{Render: "observed", Args: []string{"y"}, Seed: new(int64(0))},
		},
		"tags and variables are joined": {
			given: Options{Tags: []string{"b"}, Env: map[string]string{"A": "2"}},
			block: Options{Tags: []string{"a"}, Env: map[string]string{"A": "1", "B": "1"}},
			want:  Options{Tags: []string{"a", "b"}, Env: map[string]string{"A": "2", "B": "1"}},
		},
		"no seed replaces a seed": {
			given: Options{NoSeed: true},
			block: Options{Seed: new(int64(5)), SeedCrypto: true},
			want:  Options{NoSeed: true},
		},
		"a seed replaces no seed": {
			given: Options{SeedCrypto: true},
			block: Options{NoSeed: true},
			want:  Options{SeedCrypto: true},
		},
	} {
		if got := Merge(test.block, test.given); !reflect.DeepEqual(got, test.want) {
			t.Errorf("%s:\ngot  %+v\nwant %+v", name, got, test.want)
		}
	}
}

func TestTurningTheBrowserOffDropsItsOptions(t *testing.T) {
	var given Options
	Pin(&given, "browser")
	got := Merge(Options{Browser: true, Device: Phone, Page: "web"}, given)
	if got.Browser || got.Device != "" || got.Page != "" {
		t.Errorf("got %+v", got)
	}
}

func TestMergeLeavesTheBlockAlone(t *testing.T) {
	tags := []string{"a", "spare"}
	block := Options{Tags: tags[:1], Env: map[string]string{"A": "1"}}
	Merge(block, Options{Tags: []string{"b"}, Env: map[string]string{"A": "2"}})
	if tags[1] != "spare" || block.Env["A"] != "1" {
		t.Errorf("the block now has %v and %v", tags, block.Env)
	}
}

func TestCheckNamesWhatIsWrong(t *testing.T) {
	for want, options := range map[string]Options{
		"no seed cannot be given one":           {NoSeed: true, Seed: new(int64(1))},
		`not "0x5"`:                             {Size: rpc.Size{Height: 5}},
		`"A=" cannot name a variable`:           {Env: map[string]string{"A=": ""}},
		`render is "observed" or "all", not "x`: {Render: "x"},
		"give the option browser too":           {Device: Phone},
		"scale must be from":                    {Desktop: rpc.Desktop{Scale: 100}},
	} {
		if err := Check(options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	if err := Check(Options{}); err != nil {
		t.Errorf("no options at all are refused: %v", err)
	}
}
