// Package disk names the files and folders that ebipilot keeps in a project, and writes
// files so that a reader never sees half of one.
package disk
