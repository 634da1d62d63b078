version: "2"

linters:
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - gocritic
    - misspell
    - nilerr
    - revive
    - unconvert
    - unparam
    - usestdlibvars
  exclusions:
    presets: [std-error-handling]
  settings:
    misspell:
      ignore-rules: [cancelled]
    depguard:
      # Who may import whom; docs/architecture.md gives the reasons.
      rules:
        sessions:
          files: ["${config-path}/sessions/**"]
          list-mode: lax
          allow: [gloss/sessions]
          deny: &ours
            - { pkg: gloss/, desc: see the table in docs/architecture.md }
        bar:
          files: ["${config-path}/bar/**"]
          list-mode: lax
          allow: [gloss/bar, gloss/sessions]
          deny: *ours
        browser:
          files: ["${config-path}/browser/**"]
          list-mode: lax
          allow: [gloss/browser]
          deny: *ours
        httpapi:
          files: ["${config-path}/httpapi/**"]
          list-mode: lax
          allow: [gloss/httpapi, gloss/sessions]
          deny: *ours
        packaging:
          files: ["${config-path}/packaging/**"]
          list-mode: lax
          allow: [gloss/packaging]
          deny: *ours
        supervisor:
          files: ["${config-path}/supervisor/**"]
          list-mode: lax
          deny:
            - { pkg: gloss/cmd, desc: commands sit on top }
        rod:
          files: ["$all", "!${config-path}/browser/**"]
          list-mode: lax
          deny:
            - { pkg: github.com/go-rod/rod, desc: only browser speaks DevTools }

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [gloss]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

run:
  allow-parallel-runners: true
  build-tags: [packages, clients]
