package diff

import (
	"strings"
	"testing"

	"github.com/ebipilot/ebipilot/rpc"
)

func TestAdviceNamesOnlyWhatWasUsed(t *testing.T) {
	status := func(used rpc.Used, uncontrolled ...string) rpc.StatusResult {
		return rpc.StatusResult{Used: &used, Uncontrolled: uncontrolled}
	}
	tests := []struct {
		run      rpc.StatusResult
		want     string
		unwanted string
	}{
		{run: status(rpc.Used{CryptoRand: true}, "crypto/rand"), want: "--seed-crypto", unwanted: "file"},
		{run: status(rpc.Used{CryptoRand: true}), want: "goroutines that race", unwanted: "--seed-crypto"},
		{run: status(rpc.Used{}, "crypto/rand"), want: "has read no file", unwanted: "--seed-crypto"},
		{run: status(rpc.Used{}, "time"), want: "without --real-clock", unwanted: "--no-seed"},
		{run: status(rpc.Used{Network: []string{"host:80"}}), want: "the network (host:80)", unwanted: "file"},
		{
			run:      status(rpc.Used{FilesRead: strings.Fields("a b c d e f"), FilesWritten: []string{"out.log"}}),
			want:     "(a, b, c, d, e and 1 more)",
			unwanted: "out.log",
		},
		{run: rpc.StatusResult{Uncontrolled: []string{"time"}}, want: `under "varies"`, unwanted: "--real-clock"},
	}
	for _, test := range tests {
		got := Advice(rpc.StatusResult{}, test.run, test.run)
		if !strings.Contains(got, test.want) || strings.Contains(got, test.unwanted) {
			t.Errorf("want %q and not %q in\n%s", test.want, test.unwanted, got)
		}
	}
}
