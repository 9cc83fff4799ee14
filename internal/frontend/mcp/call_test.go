package mcp

import (
	"testing"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

func TestOnlyCodexHasACallLimitUnlessOneIsGiven(t *testing.T) {
	codex := &sdk.Implementation{Name: "codex-mcp-client"}
	cases := []struct {
		client      *sdk.Implementation
		given, want time.Duration
	}{
		{client: nil},
		{client: &sdk.Implementation{Name: "claude-code"}},
		{client: codex, want: time.Minute},
		{client: codex, given: time.Hour, want: time.Hour},
	}
	for _, c := range cases {
		s := service{Options: Options{CallLimit: c.given}}
		if got := s.callLimit(c.client); got != c.want {
			t.Errorf("%+v with %v given: got %v, want %v", c.client, c.given, got, c.want)
		}
	}
}
