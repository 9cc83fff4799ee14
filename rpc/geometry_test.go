package rpc

import (
	"encoding/json"
	"fmt"
	"testing"
)

func TestSpellingsOfRegions(t *testing.T) {
	tests := map[string]string{
		`"1,2,3,4"`:             "[1,2,3,4]",
		`" 1, 2, 3X4 "`:         "[1,2,3,4]",
		`[1,2,3,4]`:             "[1,2,3,4]",
		`"-1,2"`:                "[-1,2,1,1]",
		`[]`:                    "[]",
		`["1,2","3,4"]`:         "[1,2,1,1 3,4,1,1]",
		`[[1,2,3,4],"5,6,7,8"]`: "[1,2,3,4 5,6,7,8]",
	}
	for text, want := range tests {
		var rects Rects
		if err := json.Unmarshal([]byte(text), &rects); err != nil || fmt.Sprint(rects) != want {
			t.Errorf("%s: got %v, %v; want %q", text, rects, err, want)
		}
	}
}

func TestBadRegionsAreRefused(t *testing.T) {
	tests := []string{`"1,2,3"`, `"1,2,0,4"`, `"1,2,3,4.5"`, `"1,2,3,99999999999"`, `["1,2","a"]`, `7`, `{}`}
	for _, text := range tests {
		var rects Rects
		if err := json.Unmarshal([]byte(text), &rects); err == nil {
			t.Errorf("%s is read as %v", text, rects)
		}
	}
}
