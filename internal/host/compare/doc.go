// Package compare plays the same runs in two builds of a game, and says what a change has done.
//
// The head is the working tree's build, and the base that of another revision or engine. Each run
// is played in both, in lockstep, until they differ. A run that differs is then played to its end in
// each build alone, which shows a crash that comes later, and leaves a journal. Replays of that give
// the pictures and the line that wrote a value. Runs are then grouped by cause, and what takes more
// replays is done only for the first run of each.
//
//   - compare.go has Run and its stages, and options.go its options.
//   - scripts.go finds the runs, or has a search make some. builds.go builds both sides for each.
//   - judge.go compares one run. look.go reads its screens and sounds, origin.go finds the line,
//     and random.go tells, with sources.go, whether only the random stream has moved.
//   - causes.go groups the runs, and looks into each cause with suspects.go, film.go and bisect.go.
//   - coverage.go says which changed lines have run, and growth.go which costs have grown.
//   - outputs.go writes the files.
package compare
