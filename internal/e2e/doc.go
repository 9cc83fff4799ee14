// Package e2e tests ebipilot whole: the command and the testkit, against real
// games on the real patched engine. It has only tests.
//
// The scripts in testdata/cli run on the newest engine. The Go tests, and the
// scripts in testdata/engines, run on the newest release of every minor that
// has a patch set; with EBIPILOT_TEST_ENGINES=all, on every release listed.
package e2e
