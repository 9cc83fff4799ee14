package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"time"

	"github.com/ebipilot/ebipilot/internal/protocol/realtime"
)

// playNetwork makes requests, within one tick, to a server that answers in real time. A long
// timeout on the game's clock must not beat the answer, and a short one must still expire.
func playNetwork() {
	sceneEnded := make(chan struct{})
	server := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/never" {
			<-sceneEnded
		}
		<-realtime.NewTimer(50 * time.Millisecond).C
		_, _ = io.WriteString(w, "answer")
	}))
	defer server.Close()
	defer close(sceneEnded)

	runTicks(1, func() {
		ctx, cancel := context.WithTimeout(context.Background(), time.Hour)
		defer cancel()
		awaitAnswers(ctx, server)
		awaitTimeouts(ctx, server)
	})
}

// awaitAnswers waits for the server's answer in three ways: directly, against a timer, and by polling.
func awaitAnswers(ctx context.Context, server *httptest.Server) {
	fmt.Println("deadline", get(ctx, server.Client(), server.URL))

	answer := make(chan string)
	go func() { answer <- get(ctx, server.Client(), server.URL) }()
	select {
	case text := <-answer:
		fmt.Println("race", text)
	case <-time.After(time.Hour):
		fmt.Println("race", "timeout")
	}

	var answered atomic.Bool
	go func() {
		get(ctx, server.Client(), server.URL)
		answered.Store(true)
	}()
	start := time.Now()
	for !answered.Load() && time.Since(start) < time.Minute {
		time.Sleep(100 * time.Millisecond)
	}
	fmt.Println("polled", answered.Load())
}

// awaitTimeouts waits for an answer that never comes, with a client's timeout and with a context's.
func awaitTimeouts(ctx context.Context, server *httptest.Server) {
	const timeout = 20 * time.Millisecond
	url := server.URL + "/never"

	client := *server.Client()
	client.Timeout = timeout
	start := time.Now()
	result := get(ctx, &client, url)
	fmt.Println("client", result, time.Since(start))

	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	fmt.Println("context", get(ctx, server.Client(), url))
}

// get returns the body at a URL, or "timeout", or the text of any other error.
func get(ctx context.Context, client *http.Client, url string) string {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return err.Error()
	}
	response, err := client.Do(request)
	var networkErr net.Error
	if errors.As(err, &networkErr) && networkErr.Timeout() {
		return "timeout"
	}
	if err != nil {
		return err.Error()
	}
	defer func() { _ = response.Body.Close() }()
	body, err := io.ReadAll(response.Body)
	if err != nil {
		return err.Error()
	}
	return string(body)
}
