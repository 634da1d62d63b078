.PHONY: build generate lint

build:
	CGO_ENABLED=0 go build -trimpath -o bin/gloss ./cmd/gloss

generate:
	go generate ./bar

lint: bar/node_modules
	golangci-lint run ./...
	bar/node_modules/.bin/tsc --noEmit -p bar
	bar/node_modules/.bin/biome ci --error-on-warnings .

bar/node_modules: bar/package-lock.json
	cd bar && npm ci --no-audit --no-fund
	touch $@
