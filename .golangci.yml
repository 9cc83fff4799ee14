version: "2"

run:
  build-tags: [matrix, soak]

linters:
  default: standard
  enable:
    - copyloopvar
    - durationcheck
    - errorlint
    - exhaustive
    - gocritic
    - misspell
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usetesting
  settings:
    exhaustive:
      default-signifies-exhaustive: true
    revive:
      rules:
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
