version: "2"
linters:
  default: standard
  enable:
    - copyloopvar
    - errorlint
    - gocritic
    - misspell
    - nilerr
    - revive
    - unconvert
    - unparam
    - wastedassign
  exclusions:
    rules:
      # unused does not see a call through a generic interface with unexported methods.
      - path: internal/engine/numbering/
        linters: [unused]
        text: \.(indexAll|fill) is unused
formatters:
  enable:
    - gofmt
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
