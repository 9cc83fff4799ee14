// Package process starts one process of a game and follows it to its end, and finds the
// games that other processes have started.
//
// For a game that this process starts, see [Start] and [Process]. For any game in the
// runtime folder, see [Find] and [Found]. [ExitError] explains how either has ended.
package process
