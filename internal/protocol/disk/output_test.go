package disk

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAnOutputReplacesOnlyItsOwnFormat(t *testing.T) {
	samples := []struct {
		format   Format
		contents string
	}{
		{Picture, "\x89PNG\r\n"},
		{Picture, "GIF89a"},
		{Picture, "\x00\x00\x00\x20ftypisom"},
		{Sound, "RIFF\x24\x00\x00\x00WAVEfmt "},
		{Profile, "\x1f\x8b\x08"},
		{Profile, `{"traceEvents":[]}`},
		{Coverage, "mode: atomic\n"},
		{JUnit, "<?xml version=\"1.0\"?>\n<testsuites name=\"ebipilot 1/4\">"},
		{Report, "<!DOCTYPE html>\n<title>1 passed · ebipilot</title>"},
		{Recording, "// panic: boom\n{\n  \"version\": \"1.0\",\n  \"recorded\": {}"},
		{Format{}, `{"launch": {"target": "."}, "commands": []}`},
		{Format{}, "<!DOCTYPE html>\n<title>My game</title>"},
		{Format{}, "<?xml version=\"1.0\"?>\n<testsuites name=\"go test\">"},
		{Format{}, "package main\n"},
		{Format{}, "x"},
	}
	path := filepath.Join(t.TempDir(), "output")
	for _, format := range []Format{Picture, Sound, Profile, Coverage, JUnit, Report, Recording} {
		for _, sample := range samples {
			if err := os.WriteFile(path, []byte(sample.contents), 0o600); err != nil {
				t.Fatal(err)
			}
			err := format.Write(path, []byte("new"))
			got, _ := os.ReadFile(path)
			replaced := err == nil && string(got) == "new"
			refused := err != nil && strings.Contains(err.Error(), format.name) && string(got) == sample.contents
			isOwn := sample.format.name == format.name
			if replaced != isOwn || refused == isOwn {
				t.Errorf("writing %s over %q left %q, with the error %v", format.name, sample.contents, got, err)
			}
		}
	}
}

func TestAnOutputTakesAMissingOrEmptyFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "output")
	for _, contents := range []string{"", "picture"} {
		if err := Picture.Write(path, []byte(contents)); err != nil {
			t.Fatal(err)
		}
	}
	if got, _ := os.ReadFile(path); string(got) != "picture" {
		t.Errorf("the file has %q", got)
	}
}
