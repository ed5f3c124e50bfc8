#!/usr/bin/env bash
# Usage: try.sh PORT GAME VERB [flags], from the repository's root after make build.
# Runs one study on a cluster of its own: a Temporal server on loopback and two workers.
set -euo pipefail
port=$1
shift
address=127.0.0.1:$port

if ! command -v temporal >/dev/null; then
	echo "This needs the temporal program: micromamba install -c conda-forge temporalio-cli" >&2
	exit 1
fi

# The user's own Temporal settings, such as a key, are not meant for this server.
scratch=$(mktemp -d)
for name in ${!TEMPORAL_@}; do unset "$name"; done
export TEMPORAL_CONFIG_FILE=$scratch/none.toml TEMPORAL_VERSION_CHECK_DISABLED=1

server='' workers=''
stop() {
	# Workers first, or they would complain of the server's going.
	for pid in $workers $server; do
		kill "$pid" 2>/dev/null && wait "$pid" || true
	done
	rm -rf "$scratch"
}
trap stop EXIT

touch "$scratch/server.log"
temporal server start-dev --headless --ip 127.0.0.1 --port "$port" >"$scratch/server.log" 2>&1 &
server=$!
until grep -q 'Metrics:' "$scratch/server.log"; do
	if ! kill -0 "$server" 2>/dev/null; then
		cat "$scratch/server.log" >&2
		echo "The server did not start. If the port is taken, choose another: make cluster PORT=7300" >&2
		exit 1
	fi
	sleep 0.2
done

cores=$((($(getconf _NPROCESSORS_ONLN) + 1) / 2))
for _ in 1 2; do
	bin/oddsmith-cluster worker --temporal "$address" --workers "$cores" &
	workers="$workers $!"
done
bin/oddsmith-cluster "$@" --temporal "$address"
