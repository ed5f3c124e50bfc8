.PHONY: build test lint bench

build:
	go build -o bin/ ./cmd/...

test:
	go test ./...

lint:
	@unformatted=$$(gofmt -l .); if [ -n "$$unformatted" ]; then echo "gofmt would change: $$unformatted"; exit 1; fi
	go vet ./...
	go tool staticcheck ./...

# BENCH picks benchmarks by name: make bench BENCH=Wasp
BENCH ?= .
bench:
	go test ./bench/... -p 1 -run '^$$' -bench '$(BENCH)' -timeout 0
