#!/usr/bin/env bash
# Drive the real agent clients against a mock model:  run.sh PYTHON [PYTEST OPTIONS]
# Needs Linux with user namespaces, iproute2, tmux and npm.
set -euo pipefail
cd "$(dirname "$0")/../.."

clients=.tools/clients
if ! cmp -s tests/clients/package.json $clients/installed.json; then
    mkdir -p $clients
    cp tests/clients/package.json $clients/
    npm install --prefix $clients --no-audit --no-fund
    cp tests/clients/package.json $clients/installed.json
fi

export PATH="$PWD/$clients/node_modules/.bin:$PATH"  # For the Node that Qwen Code needs.

# The clients get loopback and no other network, see none of this machine's agent settings, and end with the run.
exec unshare --map-root-user --net --mount --pid --fork --kill-child --mount-proc bash -ec '
    ip link set lo up
    for settings in ~/.{claude,codex,gemini,copilot,qwen} /etc/{claude-code,codex,gemini-cli,opencode,qwen-code,profile.d}; do
        if [ -d "$settings" ]; then mount -t tmpfs none "$settings"; fi
    done
    "$0" -m pytest -m agents tests/clients "$@"
' "$@"
