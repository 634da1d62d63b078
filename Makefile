PREFIX ?= /usr/local
SHARE = $(DESTDIR)$(PREFIX)/share
# Where `make dist`'s archives will be published, for the Homebrew formula.
RELEASE_URL ?=

# These tests drive the gloss binary from outside. The harness fails one that hangs, long before the package's time limit.
END_TO_END = ./cmd/e2e/... ./cmd/soak
OTHER_PACKAGES = $$(go list ./... | grep -vxF "$$(go list $(END_TO_END))")
# Tests run programs that Go's test cache knows nothing of, hence -count. `make lint` runs vet.
GO_TEST = go test -count=1 -vet=off
# How many end-to-end tests run at once: one for each processor, and two more to fill the time that they spend waiting.
# With the race detector they wait less, so one more is enough.
PARALLEL ?= $(shell echo $$(($$(getconf _NPROCESSORS_ONLN) + $(if $(RACE),1,2))))

.PHONY: build install uninstall dist test test-e2e test-go test-fast test-bar test-packages test-clients test-tools lint generate schema dev demo soak bench clean

build:
	CGO_ENABLED=0 go build -trimpath -o bin/gloss ./cmd/gloss

# `sudo make install` may find no Go, and then installs what `make` has built.
install: $(if $(shell command -v go),build,bin/gloss)
	mkdir -p "$(DESTDIR)$(PREFIX)/bin" "$(SHARE)/bash-completion/completions" "$(SHARE)/fish/vendor_completions.d" "$(SHARE)/zsh/site-functions"
	install -m 755 bin/gloss "$(DESTDIR)$(PREFIX)/bin/gloss"
	bin/gloss completion bash > "$(SHARE)/bash-completion/completions/gloss"
	bin/gloss completion fish > "$(SHARE)/fish/vendor_completions.d/gloss.fish"
	bin/gloss completion zsh > "$(SHARE)/zsh/site-functions/_gloss"

uninstall:
	rm -f "$(DESTDIR)$(PREFIX)/bin/gloss" "$(SHARE)/bash-completion/completions/gloss" \
		"$(SHARE)/fish/vendor_completions.d/gloss.fish" "$(SHARE)/zsh/site-functions/_gloss"

dist:
	rm -rf dist
	go run ./packaging/release -out dist -url "$(RELEASE_URL)"

# RACE=1 turns on the race detector. The two halves run in turn: side by side they are no faster, and some tests starve.
test: test-tools test-bar
	$(MAKE) -j1 --keep-going test-go test-e2e

# Here it is the gloss binary that gets the race detector. Without cgo, the tests share their compiled packages with it.
test-e2e: bar/node_modules
	$(if $(RACE),GLOSS_RACE=1,CGO_ENABLED=0) $(GO_TEST) -timeout 60m -p 2 -parallel $(PARALLEL) $(END_TO_END)

test-go:
	CGO_ENABLED=$(if $(RACE),1,0) $(GO_TEST) -timeout 15m $(if $(RACE),-race) $(OTHER_PACKAGES)

# Every test that needs no browser. One that does, and lacks the build constraint, fails on this GLOSS_CHROMIUM.
test-fast: test-bar
	GLOSS_CHROMIUM=/no/browser/in/test-fast $(GO_TEST) -timeout 5m -tags nobrowser $$(go list ./... | grep -v /cmd/e2e)

test-bar: bar/node_modules
	cd bar && npm test

# Builds a release twice, installs it each way, and runs a round with each.
test-packages:
	.ci/install-test-tools ruby dpkg-deb
	$(GO_TEST) -timeout 30m -tags packages ./cmd/e2e/packages

# Reviews under the real Claude Code and Codex, with a scripted model and no network. Linux only.
test-clients: cmd/e2e/clients/node_modules
	.ci/install-test-tools tmux bwrap socat
	$(GO_TEST) -timeout 30m -tags clients -parallel $(PARALLEL) ./cmd/e2e/clients

test-tools:
	.ci/install-test-tools

lint: bar/node_modules
	.ci/tool golangci-lint run ./...
	bar/node_modules/.bin/tsc --noEmit -p bar
	bar/node_modules/.bin/biome ci --error-on-warnings .

generate: bar/node_modules
	go generate ./browser/redact ./bar

schema:
	go run ./cmd/schema

dev: bar/node_modules
	go run ./cmd/storefront

demo: build
	go build -o bin/storefront ./cmd/storefront
	cmd/storefront/demo.sh bin/gloss bin/storefront

soak:
	go run ./cmd/soak

bench:
	go run ./cmd/bench

clean:
	rm -rf bin dist

bar/node_modules: bar/package-lock.json
	cd bar && npm ci --no-audit --no-fund
	touch $@

cmd/e2e/clients/node_modules: cmd/e2e/clients/package-lock.json
	cd cmd/e2e/clients && npm ci --no-audit --no-fund
	touch $@
