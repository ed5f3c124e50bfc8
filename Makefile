.PHONY: build test lint bench cluster dist

build:
	go build -o bin/ ./cmd/...

test:
	go test ./...
	@command -v temporal >/dev/null || echo "Skipped the cluster's tests on a real server: temporal (conda-forge's temporalio-cli) is not on PATH."
	@command -v chromium >/dev/null || command -v chromium-browser >/dev/null || command -v google-chrome >/dev/null || \
		echo "Skipped the tests of HTML reports in a browser: chromium is not on PATH."

lint:
	@unformatted=$$(gofmt -l .); if [ -n "$$unformatted" ]; then echo "gofmt would change: $$unformatted"; exit 1; fi
	go vet ./...
	go tool staticcheck ./...

# BENCH picks benchmarks by name: make bench BENCH=Wasp
BENCH ?= .
bench:
	go test ./bench/... -p 1 -run '^$$' -bench '$(BENCH)' -timeout 0

# A Temporal server on loopback and two workers, for as long as one study takes.
STUDY ?= wasp winrate --player greedy --trials 5e6
PORT ?= 7233
cluster: build
	cmd/oddsmith-cluster/try.sh $(PORT) $(STUDY)

PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64
dist:
	cmd/dist.sh $(PLATFORMS)
