package cli

import "github.com/ebipilot/ebipilot/internal/host/loopback"

// servingResult is what --json prints for a command that has opened a port.
type servingResult struct {
	URL string `json:"url"`
}

// listen opens a port and prints its URL. The caller must Close the listener.
func (a *app) listen(address string) (*loopback.Listener, error) {
	listener, err := loopback.Listen(address)
	if err != nil {
		return nil, err
	}
	if err := a.print(servingResult{URL: listener.URL()}, "OK: serving "+listener.URL()); err != nil {
		listener.Close()
		return nil, err
	}
	return listener, nil
}
