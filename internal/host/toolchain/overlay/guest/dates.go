package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"time"
)

// playDates gives the network deadlines that have lost their monotonic readings. One that is
// ahead on the game's clock must not expire, and one that is behind must.
func playDates() {
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		<-r.Context().Done()
	}))
	defer server.Close()
	address := server.Listener.Addr().String()

	runTicks(1, func() {
		ahead := time.Now().UTC().Add(time.Hour)
		behind := time.Now().Truncate(time.Second).Add(-time.Hour)
		try := func(name string, use func(deadline time.Time) error) {
			fmt.Println(name, outcome(use(ahead)), outcome(use(behind)))
		}
		try("conn", func(deadline time.Time) error {
			conn, err := net.Dial("tcp", address)
			if err != nil {
				return err
			}
			return writeBy(conn, deadline)
		})
		try("pipe", func(deadline time.Time) error {
			near, far := net.Pipe()
			go func() { _, _ = io.Copy(io.Discard, far) }()
			return writeBy(near, deadline)
		})
		try("dialer", func(deadline time.Time) error {
			return connect(context.Background(), net.Dialer{Deadline: deadline}, address)
		})
		try("context", func(deadline time.Time) error {
			ctx, cancel := context.WithDeadline(context.Background(), deadline)
			defer cancel()
			return connect(ctx, net.Dialer{}, address)
		})

		// A client's short timeout holds within a context's long one.
		ctx, cancel := context.WithDeadline(context.Background(), ahead)
		defer cancel()
		fmt.Println("client", get(ctx, &http.Client{Timeout: 20 * time.Millisecond}, server.URL))
	})
}

func writeBy(conn net.Conn, deadline time.Time) error {
	defer func() { _ = conn.Close() }()
	if err := conn.SetDeadline(deadline); err != nil {
		return err
	}
	_, err := io.WriteString(conn, "GET")
	return err
}

func connect(ctx context.Context, dialer net.Dialer, address string) error {
	conn, err := dialer.DialContext(ctx, "tcp", address)
	if err != nil {
		return err
	}
	return conn.Close()
}

func outcome(err error) string {
	var networkErr net.Error
	switch {
	case err == nil:
		return "ok"
	case errors.As(err, &networkErr) && networkErr.Timeout():
		return "timeout"
	}
	return err.Error()
}
