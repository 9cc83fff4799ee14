package main

import (
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strings"
)

// commitAll makes dir a git repository whose one commit has all of its files.
func commitAll(dir, message string) error {
	if _, err := git(dir, "init", "-q"); err != nil {
		return err
	}
	if _, err := git(dir, "add", "-A"); err != nil {
		return err
	}
	_, err := git(dir, "-c", "user.name=patchset", "-c", "user.email=patchset@invalid", "commit", "-qm", message)
	return err
}

// indexLine matches the lines of a diff that name blobs, which change with every edit.
var indexLine = regexp.MustCompile(`(?m)^index .*\n`)

// diffOfEdits returns the edits to the committed files of a repository, in a form that
// does not depend on the user's settings for git.
func diffOfEdits(dir string) ([]byte, error) {
	diff, err := git(dir, "diff", "--no-ext-diff", "--no-color", "--src-prefix=a/", "--dst-prefix=b/",
		"--diff-filter=M", "-U2", "HEAD")
	if err != nil {
		return nil, err
	}
	return indexLine.ReplaceAll(diff, nil), nil
}

// untrackedFiles returns the files of a repository that are neither committed nor ignored.
func untrackedFiles(dir string) ([]string, error) {
	list, err := git(dir, "ls-files", "--others", "--exclude-standard")
	if err != nil {
		return nil, err
	}
	return strings.Fields(string(list)), nil
}

func git(dir string, args ...string) ([]byte, error) {
	cmd := exec.Command("git", args...)
	cmd.Dir = dir
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("git %s in %s: %w", strings.Join(args, " "), dir, err)
	}
	return out, nil
}
