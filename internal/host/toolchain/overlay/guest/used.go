package main

import (
	"context"
	cryptorand "crypto/rand"
	"fmt"
	"math/big"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"

	"github.com/ebipilot/ebipilot/internal/game/determinism"
)

// playUsed uses the network, files and crypto/rand in turn, and prints what has been noted.
func playUsed() {
	fmt.Printf("%+v\n", *determinism.Used())

	server := httptest.NewTLSServer(http.NotFoundHandler())
	defer server.Close()
	get(context.Background(), server.Client(), server.URL)
	used := determinism.Used()
	want := []string{"127.0.0.1:0", server.Listener.Addr().String()}
	fmt.Println("network", slices.Equal(used.Network, want), used.CryptoRand, used.FilesRead)

	for range 2 {
		_, _ = os.ReadFile("settings")
		_ = os.WriteFile("draft", nil, 0o600)
		_ = os.Rename("draft", "save")
	}
	_, _ = cryptorand.Int(cryptorand.Reader, big.NewInt(6))
	used = determinism.Used()
	fmt.Println("files", used.FilesRead, used.FilesWritten, used.CryptoRand)

	before, _ := determinism.Drawn()
	for range 7 {
		rand.Uint64()
	}
	after, _ := determinism.Drawn()
	fmt.Println("drawn", after-before, before < 100)
}
