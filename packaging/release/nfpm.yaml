name: gloss
version: ${VERSION}
arch: ${ARCH}
section: devel
maintainer: The Gloss authors
license: MIT
description: |
  Review a running web page and hand the comments to a coding agent
  Gloss shows a page in a Chromium window with a feedback bar. An agent
  collects each round of comments from the command line or over MCP.
# Not recommended, because on Ubuntu that would install a snap, which cannot use ~/.gloss.
suggests:
  - google-chrome-stable | chromium
contents:
  - { src: gloss, dst: /usr/bin/gloss, file_info: { mode: 0755 } }
  - { src: completions/gloss.bash, dst: /usr/share/bash-completion/completions/gloss, file_info: &text { mode: 0644 } }
  - { src: completions/gloss.fish, dst: /usr/share/fish/vendor_completions.d/gloss.fish, file_info: *text }
  - { src: completions/gloss.zsh, dst: /usr/share/zsh/vendor-completions/_gloss, file_info: *text }
  - { src: LICENSE, dst: /usr/share/doc/gloss/copyright, file_info: *text }
  - { src: README.md, dst: /usr/share/doc/gloss/README.md, file_info: *text }
  - { src: docs/, dst: /usr/share/doc/gloss/docs, file_info: *text }
