// Package explore plays a game unaided to find what makes it fail, and shrinks each finding to a short script.
//
// # The search
//
// The search is a coverage-guided fuzzer that works as Go-Explore does: return to a promising state, and explore from
// there. Games are deterministic under ebipilot, so a state is stored as the plan that leads to it: a list of timed
// inputs, called actions. Each run does this in a process of its own:
//
//  1. It chooses an entry of the corpus, and returns to the end of that entry's plan. It restores the latest
//     snapshot on the way, which is called a waypoint, and replays the rest.
//  2. It generates a segment of further input, about half a second long, with the controls that the game is asking
//     about. Its strategy says which of those controls it uses, how often, and for how long it holds them.
//  3. It probes the game for features: blocks of code that ran, controls that the game asked about, text on the screen,
//     and the values in the user's conditions. The corpus keeps a short plan to every feature, and to the best value of
//     every number, which is called an objective.
//  4. It repeats steps 2 and 3 until its ticks are used up, or the game fails, quits or reaches the goal.
//
// Failures are grouped by cause into findings. When the search is over, each finding's plan is shrunk, written as a
// script, and confirmed in a fresh game. The best plans are saved in corpus.json, from which a later search resumes.
//
// A run draws its random numbers from the seed and the run's number, so a search with one job repeats exactly.
// seeded_test.go fails if the order of those draws changes.
//
// # The archive
//
// A search that knows the player's position also keeps an archive of cells, and starts most of its runs there. A cell
// is a square of the world in a stage of the game, and a stage is a set of facts, such as "hasKey = true". The game
// works out the squares and reports its small values as they change. Those that come about at only a few places are
// facts, and the rest noise.
//
// The cell to start from is chosen by its landmarks: pairs of a block of squares and one fact. A landmark promises
// more if it has had few runs, if it was found lately, and if the blocks beside it lack it. From there the run roams.
//
// # Skipping Draw
//
// Most of a real game's tick is Draw. Once a run has shown Draw to be costly, a check plays the same input with and
// without it and compares the states. If they agree, runs call Draw only to look at the screen, and some for a stretch
// of ticks. Checks go on at the new places that runs reach, and the first that finds a difference ends the skipping.
//
// # The files
//
//   - explore.go has Explore and its setup, options.go its options, and progress.go and report.go what it reports.
//   - search.go has the workers and collects findings. run.go has the loop above, and tuning.go its lengths.
//   - plan.go and action.go have plans, and turn them into verbs.
//   - corpus.go records features, and select.go chooses entries. objective.go and scores.go track numbers.
//   - position.go finds the position, and grid.go the size of a square. tracker.go takes a run's reports to them.
//   - archive.go has the cells, journey.go those of one run, and facts.go their stages. frontier.go and landmark.go
//     choose among them, and roam.go generates the input that follows.
//   - generator.go, strategy.go, fill.go and random.go generate input. blind.go is the baseline for measurements.
//   - controls.go, bounds.go and controlstats.go say which controls there are, may be used, and are worth using.
//   - trial.go plays a plan in one process of the game. game.go builds, starts and stops those processes.
//   - waypoints.go keeps snapshots, rejoin.go says which plans each serves, and restore.go starts trials from them.
//   - drawpolicy.go decides when Draw is skipped, by the costs in cost.go and the checks in drawcheck.go.
//     skipper.go carries that out in a run, and skipreport.go says what was done.
//   - cause.go groups failures.
//   - finding.go finishes a finding, with shrink.go and the edits in edit.go.
//   - account.go says what the search has seen, from ledger.go and heatmap.go.
//   - cover.go has Cover, a search for a few scripts that reach the most code, and setcover.go chooses those.
//   - store.go reads and writes corpus.json, and shard.go joins those of several searches.
package explore
