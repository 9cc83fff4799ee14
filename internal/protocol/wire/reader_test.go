package wire

import (
	"io"
	"net"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestALongBadLineIsOneRequestThoughItsSenderPauses(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		client, server := net.Pipe()
		defer func() { _ = server.Close() }()
		go func() {
			_, _ = io.WriteString(client, `"`+strings.Repeat("x", 2*longLine)+"\x00")
			<-time.After(10 * skipTimeout)
			_, _ = io.WriteString(client, "the rest of it\n1\n")
		}()

		r := newReader(server)
		if _, bad, err := r.next(); bad == nil || err != nil {
			t.Fatalf("the long line gave %v and %v", bad, err)
		}
		if value, bad, err := r.next(); string(value) != "1" {
			t.Errorf("the next line gave %s, %v and %v", value, bad, err)
		}
	})
}
