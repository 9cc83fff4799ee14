name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  linux:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    # The Makefile installs Debian 12's packages, and Ubuntu has Chromium only as a snap.
    container:
      image: golang:1.26-bookworm
      # Tests end processes whose parents are gone, and something must reap those.
      options: --init
    steps:
      - uses: actions/checkout@v5
      - name: Let git and go read a checkout that another user owns
        run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: .ci/run

  desktop:
    name: ${{ matrix.name }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        include:
          - name: macos
            runner: macos-15
            # These are the end-to-end tests that need neither an X server nor /proc.
            tests: >-
              TestDevices TestHoldIsExactEveryTime TestEveryInputFunctionAgrees TestEveryKeyArrivesUnderItsName
              TestLookingAndBatchingChangeNothing TestTextIsWhereItsPixelsAre TestClickingAndWaitingForText
              TestSceneAndImage TestTextDrawnLetterByLetter TestSoundPlaysByTicks TestSeedDecidesTheRun
              TestGameTimeFollowsTheTicks TestTestkitGoesBack TestTestkitReadsAndWaits TestEngineExamples
              TestAnyDrawingGivesThePixelsOfRenderingAll TestSkipDrawDrawsOnlyForWhoLooks
              TestLocatorsPressWhatTheyName TestFramesThatBuildOnEachOtherWaitForALook
          - name: windows
            runner: windows-2025
            # Without a list, the package picks the tests that suit Windows.
            tests: ""
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version: "1.26"
      - name: Install the command
        id: install
        run: go install ./cmd/ebipilot
      - name: Self-test
        run: ebipilot doctor --self-test
      # Each step from here on runs even if another has failed, so that one run shows all that is wrong.
      - name: Unit tests
        if: ${{ !cancelled() && steps.install.outcome == 'success' }}
        run: go list ./... | grep -v /internal/e2e | xargs go test -short
      - name: End-to-end tests
        if: ${{ !cancelled() && steps.install.outcome == 'success' }}
        env:
          TESTS: ${{ matrix.tests }}
        run: go test -count=1 -timeout 60m ./internal/e2e -run "${TESTS:+^(${TESTS// /|})$}"
      - name: Example scripts
        if: ${{ !cancelled() && steps.install.outcome == 'success' }}
        run: ebipilot test --report report examples
      - uses: actions/upload-artifact@v5
        if: ${{ failure() }}
        with:
          name: results-${{ matrix.name }}
          path: |
            report
            **/ebipilot-results
