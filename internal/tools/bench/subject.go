package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/script"
)

// shapesDir is the package of the benchmark's own games.
const shapesDir = peersDir + "/shapes"

// shapes are those of the benchmark's own games that need no input.
var shapes = []string{"feedback", "uncleared", "stencil", "newimage", "font", "sprites", "pixels", "text"}

// heavyShapes are those whose memory is measured over a long run.
var heavyShapes = []string{"feedback", "stencil", "newimage"}

// verifiedTicks is how many ticks of play follow a subject's script when it is verified.
const verifiedTicks = 600

// listVersion is the version of the format of a list of games.
const listVersion = 1

// subject is a game that is measured in every way of drawing.
type subject struct {
	name string
	// intoPlay launches the game and gets it past its menus.
	intoPlay *script.Script
	// verified is intoPlay, and then verifiedTicks.
	verified *script.Script
}

// gameList is the file that lists outside games.
type gameList struct {
	Version int `json:"version"`
	// Scripts are paths from the list's folder. A game is named after its script.
	Scripts []string `json:"scripts"`
}

// loadSubjects returns the benchmark's own games, and then those of a list unless its path is empty.
func loadSubjects(root, listPath string) ([]subject, error) {
	subjects, err := ownSubjects(filepath.Join(root, shapesDir))
	if err != nil || listPath == "" {
		return subjects, err
	}
	subjects, err = appendListed(subjects, listPath)
	if err != nil {
		return nil, fmt.Errorf("cannot use the list of games %s: %w", listPath, err)
	}
	return subjects, nil
}

func ownSubjects(dir string) ([]subject, error) {
	const text = `{"version": "1.0", "launch": {"target": ".", "args": [%q]}, "commands": [{"step": {"ticks": 1}}]}`
	var subjects []subject
	for _, name := range shapes {
		s, err := parseSubject(filepath.Join(dir, name), fmt.Appendf(nil, text, name))
		if err != nil {
			return nil, err
		}
		subjects = append(subjects, s)
	}
	pong, err := readSubject(filepath.Join(dir, "pong.pilot.json"))
	if err != nil {
		return nil, err
	}
	return append(subjects, pong), nil
}

func appendListed(subjects []subject, listPath string) ([]subject, error) {
	list, err := readList(listPath)
	if err != nil {
		return nil, err
	}
	for _, path := range list.Scripts {
		if !filepath.IsAbs(path) {
			path = filepath.Join(filepath.Dir(listPath), path)
		}
		s, err := readSubject(path)
		if err != nil {
			return nil, err
		}
		if slices.Contains(namesOf(subjects), s.name) {
			return nil, fmt.Errorf("there is a game called %s already; rename %s", s.name, path)
		}
		subjects = append(subjects, s)
	}
	return subjects, nil
}

func readList(path string) (gameList, error) {
	const example = `{"version": 1, "scripts": ["mygame.pilot.json"]}`
	data, err := os.ReadFile(path)
	if err != nil {
		return gameList{}, err
	}
	data, err = hujson.Standardize(data)
	if err != nil {
		return gameList{}, fmt.Errorf("it is not JSON: %w", err)
	}
	var list gameList
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&list); err != nil {
		return gameList{}, fmt.Errorf("it must look like %s: %w", example, err)
	}
	if list.Version != listVersion {
		return gameList{}, fmt.Errorf("its version must be %d, as in %s", listVersion, example)
	}
	if len(list.Scripts) == 0 {
		return gameList{}, errors.New("it has no scripts")
	}
	return list, nil
}

func readSubject(path string) (subject, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return subject{}, err
	}
	return parseSubject(path, text)
}

// parseSubject returns the game of a script that is, or could be, at path.
func parseSubject(path string, text []byte) (subject, error) {
	dir, err := filepath.Abs(filepath.Dir(path))
	if err != nil {
		return subject{}, err
	}
	intoPlay, err := script.Parse(path, text)
	if err != nil {
		return subject{}, err
	}
	if intoPlay.Launch == nil {
		return subject{}, fmt.Errorf("%s has no launch block, so it names no game", path)
	}
	longer, err := appendTicks(text, verifiedTicks)
	if err != nil {
		return subject{}, fmt.Errorf("cannot add a step to %s: %w", path, err)
	}
	verified, err := script.Parse(path, longer)
	if err != nil {
		return subject{}, err
	}
	intoPlay.Dir = dir
	verified.Dir = dir
	name := strings.TrimSuffix(filepath.Base(path), ".json")
	name = strings.TrimSuffix(name, ".pilot")
	return subject{name: name, intoPlay: intoPlay, verified: verified}, nil
}

// appendTicks returns the text of a script with one more step, which runs some ticks.
func appendTicks(text []byte, ticks int) ([]byte, error) {
	const patch = `[{"op": "add", "path": "/commands/-", "value": {"step": {"ticks": %d}}}]`
	value, err := hujson.Parse(text)
	if err != nil {
		return nil, err
	}
	if err := value.Patch(fmt.Appendf(nil, patch, ticks)); err != nil {
		return nil, err
	}
	return value.Pack(), nil
}

func namesOf(subjects []subject) []string {
	var names []string
	for _, s := range subjects {
		names = append(names, s.name)
	}
	return names
}

// only returns the one subject of a name.
func only(subjects []subject, name string) ([]subject, error) {
	names := namesOf(subjects)
	i := slices.Index(names, name)
	if i < 0 {
		return nil, fmt.Errorf("there is no game %q%s", name, words.DidYouMeanOrChoices(name, names))
	}
	return subjects[i : i+1], nil
}
