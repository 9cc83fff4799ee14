package script

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func loadConfig(t *testing.T, text string) (Config, error) {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, ConfigFile), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return LoadConfig(dir)
}

func TestAConfigFileIsReadAsAScriptIs(t *testing.T) {
	config, err := loadConfig(t, "\ufeff// Ours.\r\n"+`{"Version": "1.0", "launch": {"skip-draw": true},
		"ignore": ["a[*].b",], "conditions": {"dead": "hp < 1", "alive": "!dead"}}`)
	if err != nil {
		t.Fatal(err)
	}
	hasPaths := slices.Equal(config.Ignore, []string{"a[*].b"})
	if !config.Launch.SkipDraw || !hasPaths || config.Conditions["alive"] != "!(hp < 1)" {
		t.Errorf("got %+v", config)
	}
}

func TestAConfigFilesFaultsHaveTheirPlace(t *testing.T) {
	for text, want := range map[string]string{
		``:                                     `1:1: the config file is empty; the least it needs is {"version": 1}`,
		`{"version": 2, "new": 1}`:             `1:13: this ebipilot reads config files of version "1", not 2`,
		"{\n  \"ignroe\": []}":                 `2:3: the config file has no field "ignroe"; did you mean "ignore"?`,
		`{"launch": {"sandbox": "yes"}}`:       `1:24: sandbox must be true or false`,
		`{"ignore": "a"}`:                      `1:12: ignore must be a list of paths`,
		`{"ignore": ["a", "b["]}`:              `1:18: bad path "b["`,
		`{"ignore": [null]}`:                   `1:13: a path must be a string`,
		`{"ignore": ["."]}`:                    `1:13: the path "." names no part of the state`,
		`{"conditions": {"game over": "a"}}`:   `1:17: "game over" cannot name a condition`,
		`{"conditions": {"it": "a"}}`:          `1:17: "it" cannot name a condition`,
		`{"conditions": {"a": "b", "a": "c"}}`: `1:27: a is given twice`,
		`{"conditions": {"a": "hp = 0"}}`:      `1:22: bad condition "hp = 0"`,
	} {
		if _, err := loadConfig(t, text); err == nil || !strings.Contains(err.Error(), ConfigFile+":"+want) {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
}
