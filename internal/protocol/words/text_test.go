package words

import (
	"slices"
	"strings"
	"testing"
)

func TestText(t *testing.T) {
	twenty := slices.Repeat([]string{"x"}, 20)
	twentyListed := strings.Join(twenty, ", ")
	tests := map[string]struct{ got, want string }{
		"a count of none":         {Count(0, "tick"), "0 ticks"},
		"a count of one":          {Count(1, "tick"), "1 tick"},
		"the longest whole list":  {JoinNames(twenty), twentyListed},
		"a longer list":           {JoinNames(append(twenty, "y", "z")), twentyListed + " and 2 more"},
		"text that just fits":     {Clip("héé", 3), "héé"},
		"text cut at a character": {Clip("héé", 2), "hé…"},
		"text with no room":       {Clip("a", 0), "…"},
		"white space":             {Printable("é\n\t"), "é\n\t"},
		"control characters":      {Printable("\x1b[2J\r\u009b"), `\u001b[2J\u000d\u009b`},
		"changes of direction":    {Printable("\u202e\u2066"), `\u202e\u2066`},
		"bytes that are no UTF-8": {Printable("a\xff"), "a\ufffd"},
		"JSON of a condition":     {string(JSONOrNil("a < b && c")), `"a < b && c"`},
	}
	for name, test := range tests {
		if test.got != test.want {
			t.Errorf("%s: got %q, want %q", name, test.got, test.want)
		}
	}
}
