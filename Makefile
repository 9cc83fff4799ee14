LINTER_VERSION := v2.15.0
LINTER := $(CURDIR)/.tools/golangci-lint-$(LINTER_VERSION)
ACTIONLINT_VERSION := v1.7.12
ACTIONLINT := $(CURDIR)/.tools/actionlint-$(ACTIONLINT_VERSION)

# Debian's packages for rendering without a display, and for testing with one.
RENDER_PACKAGES := libegl1 libgles2 libegl-mesa0 libgl1-mesa-dri
TEST_PACKAGES := $(RENDER_PACKAGES) git gcc libc6-dev xvfb x11-utils xdotool openbox imagemagick ffmpeg chromium libglx-mesa0 \
	libgl1-mesa-dev libxcursor-dev libxi-dev libxinerama-dev libxrandr-dev libxxf86vm-dev libasound2-dev pkg-config

MODULES := . library examples $(addprefix internal/e2e/testdata/,games letters clipboard drivers library api) \
	internal/tools/bench/peers internal/e2e/outside
# These packages have files for Windows alone.
WINDOWS_PACKAGES := $(addprefix ./internal/,protocol/transport protocol/disk protocol/journal host/osproc)
WINDOWS_TESTS := $(WINDOWS_PACKAGES) ./internal/e2e
# These have files for a browser alone.
BROWSER_PACKAGES := ./rpc/agent ./internal/game/page
BROWSER_GAMES := ./chance ./keepsake ./webby
FOR_BROWSER := GOOS=js GOARCH=wasm
PAGE := internal/frontend/web/page
PAGE_TOOLS := $(PAGE)/node_modules/.package-lock.json
MINOR ?= v2.10
DIST ?= out/dist
PLATFORMS ?= $(foreach os,linux darwin windows,$(os)/amd64 $(os)/arm64)
CYCLES ?= 500
RESTORES ?= 1000
FUZZTIME ?= 500000x

.PHONY: install dist demo check test steady soak snapshots windows browser fuzz matrix corpus bench bench-ui scale explore mutants packages style lint fork patches docs page film

## install: put the ebipilot command in GOBIN
install:
	go install -buildvcs=auto ./cmd/ebipilot

## dist: an archive for each platform, and their checksums, in out/dist
dist:
	go run ./internal/tools/dist $(DIST) $(PLATFORMS)

## demo: play the engine's 2048 with no display, and leave out/2048.png
demo:
	@tools/install-packages $(RENDER_PACKAGES)
	go build -o out/ebipilot ./cmd/ebipilot
	cd out && ./ebipilot run --script ../examples/engine/2048.pilot.json

## check: lint and the unit tests of this module; it builds no game
check: style $(LINTER)
	$(LINTER) run ./...
	go test -short $$(go list ./... | grep -v /internal/e2e)

## test: everything that CI runs
test: packages lint
	@# Tests often wait for a game, so one more than there are cores keeps those busy.
	go test -race -count=1 -timeout 60m -parallel $$(($$(nproc) + 1)) ./...
	cd examples && go test -count=1 ./...
	cd internal/e2e/outside && go test -count=1 -timeout 60m ./...

## steady: the example scripts 20 times in a row, beside two busy loops for each core
steady: packages
	go build -o out/ebipilot ./cmd/ebipilot
	cd out && ../tools/under-load sh -ec 'for run in $$(seq 20); do ./ebipilot test ../examples; done'

## soak: launch, play and end 500 games beside two busy loops for each core, and check that nothing is left
soak: packages
	go test -tags soak -c -o out/soak.test ./internal/e2e
	cd internal/e2e && ../../tools/under-load ../../out/soak.test -test.v -test.run TestSoak -cycles $(CYCLES)

## snapshots: what they cost and save; then 1,000 restores on each engine minor under load, compared with a plain run
snapshots: packages
	go test -tags soak -c -o out/soak.test ./internal/e2e
	cd internal/e2e && ../../out/soak.test -test.run '^$$' -test.bench Snapshots -test.benchtime 3x
	cd internal/e2e && ../../tools/under-load ../../out/soak.test -test.v -test.run TestManyRestores -restores $(RESTORES)

## windows: install Wine, compile Go for it, and there build and play games on each engine minor
windows:
	@tools/install-packages git
	go test -count=1 -timeout 30m -run UnderWine ./internal/e2e
	tools/with-wine --go env GOOS=windows GOARCH=amd64 go test -count=1 -timeout 120m \
		-exec 'env -u GOROOT -u GOPATH -u GOCACHE -u GOMODCACHE wine' $(WINDOWS_TESTS)

## browser: the end-to-end tests, with the conformance suite in Chromium too, on each engine minor
browser: packages
	go test -tags browser -count=1 -timeout 120m ./internal/e2e

## fuzz: each parser's fuzzer in turn; what one finds it saves under testdata/fuzz, as a test to commit
fuzz:
	set -e; for target in internal/game/state:Path internal/game/state:Condition script:Parse internal/protocol/wire:Server internal/protocol/catalog:Members; do \
		go test ./$${target%:*} -run '^$$' -fuzz "^Fuzz$${target#*:}$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 5s; \
	done

## matrix: the end-to-end tests on every engine release listed, and on a downloaded toolchain
matrix: packages
	go test -tags matrix -count=1 -timeout 120m ./internal/e2e ./internal/host/toolchain/overlay
	cd internal/e2e/outside && go test -tags matrix -count=1 -run TestThePageReloads .

## corpus: play every example of every engine minor four times, compare the pictures, and leave them in out/corpus
corpus: packages
	env -u DISPLAY go run ./internal/tools/corpus out/corpus

## bench: speed in each way of drawing and beside the engine's exp/vmhost, and what reading and filtering state costs;
## GAMES=list.json adds games, and PART=verify or GAME=pong narrows it
bench: packages
	go run ./internal/tools/bench -games '$(GAMES)' -game '$(GAME)' $(PART)
	$(if $(PART)$(GAME),,go test -run '^$$' -bench . -count 3 ./internal/game/state)

## bench-ui: the page's frames a second, the time from a key to its picture, and the time to show an earlier tick
bench-ui: packages
	cd internal/e2e/outside && go test -run '^$$' -bench UI -benchtime 1x .

## scale: time and memory for work of some size, and for ten times as much
scale: packages
	@tools/install-packages time
	go test -run '^$$' -bench Scale -benchtime 3x -timeout 60m ./internal/e2e

## explore: how soon explore finds planted bugs and goals, and what it finds in the engine's examples; it leaves out/explore
explore: packages
	go run ./internal/tools/hunt

## mutants: how many small changes compare catches in the games that FOLDERS names, and whether refactorings give an alarm
mutants: packages
	go run ./internal/tools/mutate $(FOLDERS)

packages:
	@tools/install-packages $(TEST_PACKAGES) $(if $(shell command -v npm),,nodejs npm)

## style: gofmt, and the rules of one thing to a line, on every Go file
style:
	@unformatted=$$(find . -name '*.go' -not -path './.*' -not -path './out/*' | xargs gofmt -l); \
		[ -z "$$unformatted" ] || { echo "gofmt would change:" $$unformatted; exit 1; }
	go run ./internal/tools/stylecheck

## lint: style, the type check and golangci-lint, on every module and on the patches; actionlint on the workflows, the docs' too;
## tsc and Biome on the inspector's page, and Biome on the page of --browser
lint: packages style $(LINTER) $(ACTIONLINT) $(PAGE_TOOLS)
	cd $(PAGE) && npm run --silent lint
	@# page.js is no module, so it needs its "use strict".
	cd $(PAGE) && npx biome lint --error-on-warnings --skip=suspicious/noRedundantUseStrict \
		$(abspath internal/host/browser/page.js internal/host/browser/index.html)
	@set -e; for module in $(MODULES); do \
		echo "lint $$module"; \
		(cd $$module && go build -o /dev/null ./... && go vet ./... && $(LINTER) run --config $(CURDIR)/.golangci.yml ./...); \
	done
	GOOS=windows go vet $(WINDOWS_TESTS) ./cmd/...
	GOOS=windows $(LINTER) run $(WINDOWS_PACKAGES)
	$(FOR_BROWSER) $(LINTER) run --build-tags ebipilot_js $(BROWSER_PACKAGES)
	cd internal/e2e/testdata/games && $(FOR_BROWSER) $(LINTER) run --config $(CURDIR)/.golangci.yml $(BROWSER_GAMES)
	tools/lint-adapters $(LINTER)
	$(ACTIONLINT) .github/workflows/*.yml
	set -e; for page in $$(grep -l '^```yaml' docs/guides/*.md); do \
		sed -n '/^```yaml/,/^```$$/{//!p}' $$page | $(ACTIONLINT) -stdin-filename $$page -; \
	done

$(PAGE_TOOLS): $(PAGE)/package-lock.json | packages
	cd $(PAGE) && npm ci --ignore-scripts --no-audit --no-fund

$(ACTIONLINT):
	GOBIN=$(CURDIR)/.tools go install github.com/rhysd/actionlint/cmd/actionlint@$(ACTIONLINT_VERSION)
	mv .tools/actionlint $@

$(LINTER):
	GOBIN=$(CURDIR)/.tools go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINTER_VERSION)
	mv .tools/golangci-lint $@

## fork: open .fork/$(MINOR), an engine checkout with the patches applied, to edit
fork:
	go run ./internal/tools/patchset open $(MINOR)

## patches: write the edits in .fork back to patches/, and regenerate ebiten.patch
patches:
	go run ./internal/tools/patchset save

## docs: regenerate docs/reference/commands.md, and add what is new to api.txt
docs:
	go test ./internal/frontend/cli -run 'TestReferenceIsCurrent|TestNothingPublicIsRemoved' -update

## page: regenerate the types of the page of "ebipilot ui", format its source, and build its bundle and the reports'
page: $(PAGE_TOOLS)
	go test ./internal/frontend/web -run TestThePagesTypesAreCurrent -update
	cd $(PAGE) && npm run --silent format && npm run --silent build

## film: play examples/crates for the README's GIF
film:
	cd docs && go run ../cmd/ebipilot run ../examples/crates/film.json
