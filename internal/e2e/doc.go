// Package e2e tests ebipilot whole: the command and the testkit, against real
// games on the real patched engine. It has only tests.
//
// Most Go tests, and the scripts in testdata/engines, run on the newest release
// of every minor that has a patch set; with the matrix build tag, on every
// release listed. The scripts in testdata/cli run on the newest engine, and
// those in testdata/oldest on the oldest.
//
// The files named helper_*_test.go have what the tests share. A test drives a
// game through the testkit (launchGame), through the command (newShell, or a
// txtar script), or in a window on an X server of its own (newDesktop).
package e2e
