version: "2"

run:
  allow-serial-runners: true
  build-tags: [browser, matrix, soak, since29, since210]

linters:
  default: standard
  enable:
    - copyloopvar
    - durationcheck
    - errorlint
    - exhaustive
    - gocognit
    - gocritic
    - godot
    - misspell
    - nakedret
    - nestif
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usetesting
  settings:
    exhaustive:
      default-signifies-exhaustive: true
    gocognit:
      min-complexity: 25
    nakedret:
      max-func-lines: 0
    revive:
      rules:
        - name: early-return
        - name: exported
        - name: package-comments
        - name: context-as-argument
        - name: error-return
        - name: indent-error-flow
        - name: superfluous-else
        - name: var-naming
    usetesting:
      # t.TempDir can be too long to hold a socket.
      os-mkdir-temp: false
      context-background: false

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
