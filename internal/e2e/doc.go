// Package e2e tests ebipilot whole: the command and the testkit, against real
// games on the real patched engine. It has only tests.
//
// Most Go tests, and the scripts in testdata/engines, run on the newest release
// of every minor that has a patch set; with the matrix build tag, on every
// release listed. The scripts in testdata/cli run on the newest engine, and
// those in testdata/oldest on the oldest.
package e2e
