package rpc

import (
	"encoding/json"
	"fmt"
	"testing"
)

func TestSpellingsOfRegions(t *testing.T) {
	for text, want := range map[string]string{
		`"1,2,3,4"`: "[1,2,3,4]", `" 1, 2, 3X4 "`: "[1,2,3,4]", `[1,2,3,4]`: "[1,2,3,4]", `"-1,2"`: "[-1,2,1,1]", `[]`: "[]",
		`["1,2","3,4"]`: "[1,2,1,1 3,4,1,1]", `[[1,2,3,4],"5,6,7,8"]`: "[1,2,3,4 5,6,7,8]",
		`"1,2,3"`: "", `"1,2,0,4"`: "", `"1,2,3,4.5"`: "", `"1,2,3,99999999999"`: "", `["1,2","a"]`: "", `7`: "", `{}`: "",
	} {
		var r Rects
		if err := json.Unmarshal([]byte(text), &r); (err != nil) != (want == "") || err == nil && fmt.Sprint(r) != want {
			t.Errorf("%s: got %v, %v; want %q", text, r, err, want)
		}
	}
}
