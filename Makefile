# Everything here needs only Go and make, but for the page's part of lint, which needs Node.

ARGS ?=
GAME ?= starfall
DEMO := $(GAME:starfall=campaign)
FUZZTIME ?= 2m
VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo unknown)
WEB := internal/web
MODULES := . examples internal/e2e
# -short leaves out only long tests that have no race to find, and "make test" has run vet.
RACE := -race -short -vet=off -timeout 30m

.PHONY: help run demo build test test-browser test-compat race api lint bench compare capacity soak fuzz cluster dist

help: ## List these targets
	@awk -F':.*## ' '/^[a-z-]+:.*## / { printf "  make %-14s %s\n", $$1, $$2 }' Makefile

run: build ## Run the server; give it flags with ARGS="..."
	bin/sortie serve $(ARGS)

demo: export SORTIE_LISTEN ?= 127.0.0.1:4262
demo: export SORTIE_ADMIN ?= 127.0.0.1:4263
demo: ## Serve Starfall, or GAME=horde or GAME=lantern, on ports of its own; give it flags with ARGS="..."
	$(if $(filter campaign horde lantern,$(DEMO)),,$(error GAME is "$(GAME)", and must be starfall, horde or lantern))
	go -C examples build -o ../bin/ ./$(DEMO)
	bin/$(DEMO) serve $(ARGS)

build: ## Build bin/sortie
	go build -o bin/ ./server/cmd/sortie

test: ## Test the engine and the examples
	go test $(ARGS) ./...
	go -C examples test $(ARGS) ./...

test-browser: ## Play the page in Chromium and Firefox, if they are installed
	go -C internal/e2e test -timeout 30m $(ARGS)

test-compat: ## Test the last release's programs and stored files on today's engine (needs git)
	go -C internal/e2e/compat test -count 1 -timeout 30m $(ARGS)

race: export GORACE ?= atexit_sleep_ms=50
race: ## Test the engine and the examples under the race detector
	go test $(RACE) $(ARGS) $$(go list ./... | grep -vE '/(internal/api|internal/net/delta)$$') # those two start no goroutine
	go -C examples test $(RACE) $(ARGS) ./...

api: ## Write the record of the public API again, and count its names
	go test ./internal/api -v -run 'GoNames|CommandsAndFlags' -update

lint: bin/golangci-lint $(WEB)/node_modules ## Lint all Go and JavaScript, and check the page's types
	set -e; for module in $(MODULES); do (cd $$module && $(CURDIR)/bin/golangci-lint run ./...); done
	npm --prefix $(WEB) run --silent lint
	npm --prefix $(WEB) run --silent check

bench: ## Run every benchmark and, if there is a Chromium, time the page's frames
	go test -p 1 -timeout 1h -run '^$$' -bench . -benchmem $(ARGS) ./...
	go -C internal/e2e test -count 1 -v -run FrameTime -frames 5s

compare: ## Time benchmarks against a git revision, by turns: ARGS="-rev 4e0dd54 -bench Tick/storm ./server/game"
	go run ./internal/cmd/compare $(ARGS)

capacity: build ## Measure how many players one core holds (Linux; a few minutes)
	go build -o bin/sortie-storm ./internal/gametest/storm/sortie
	go -C examples build -o ../bin/ ./campaign
	go run ./internal/cmd/capacity -storm bin/sortie-storm -campaign bin/campaign $(ARGS) bin/sortie

soak: ## Churn 10,000 joins, leaves, kills and resumes over lossy loopback, overload a server, cause 1,000 faults in a cluster, and keep a boss fight waiting for a minute
	go test -count 1 -v -timeout 15m -run Loopback ./server/cli/internal/soak -args -operations 10000
	go test -count 1 -v -run Overload ./server/cli/internal/soak -args -overload
	go test -count 1 -v -timeout 1h -run Faults ./server/internal/store/faults -args -faults 1000
	go -C internal/e2e test -count 1 -v -run BossFightOutlives -args -downtime 60s

fuzz: ## Fuzz every parser, for FUZZTIME each
	@set -e; for package in $$(go list ./...); do \
		for target in $$(go test -list '^Fuzz' $$package | grep '^Fuzz'); do \
			echo "$$target in $$package"; \
			go test -run '^$$' -fuzz "^$$target$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 1s $$package; \
		done; \
	done

cluster: build ## Run NATS and three nodes on loopback
	go build -o bin/ ./internal/cmd/cluster
	bin/cluster $(ARGS)

dist: ## Build archives, Starfall's site and SHA256SUMS in dist/, for six platforms or ARGS="-platforms linux/amd64" (needs git)
	go run ./internal/cmd/dist -version '$(VERSION)' $(ARGS) dist

bin/golangci-lint: .ci/tools/go.mod
	go -C .ci/tools build -o $(CURDIR)/$@ github.com/golangci/golangci-lint/v2/cmd/golangci-lint

$(WEB)/node_modules: $(WEB)/package-lock.json
	npm --prefix $(WEB) ci --no-audit --no-fund
	@touch $@
