#!/usr/bin/env bash
# Runs the host tests where no client can reach a network or the user's own settings. Arguments go to pytest.
# FINCHMEM_CLIENTS may name a folder that holds the four commands. Otherwise fresh copies are installed in .clients/.
set -euo pipefail
cd "$(dirname "$0")/../.."

if [ -z "${FINCHMEM_CLIENTS:-}" ]; then
  FINCHMEM_CLIENTS=$PWD/.clients/node_modules/.bin
  if ! cmp -s tests/hosts/clients.txt .clients/clients.txt; then
    xargs npm install --prefix .clients --no-save --no-package-lock --no-audit --no-fund < tests/hosts/clients.txt
    cp tests/hosts/clients.txt .clients/
  fi
fi

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
tests=(env -i HOME="$scratch" TMPDIR="${TMPDIR:-/tmp}" PATH="$(dirname "$(command -v node)"):/usr/bin:/bin" LANG=C.UTF-8
  FINCHMEM_CLIENTS="$FINCHMEM_CLIENTS" .venv/bin/python -m pytest -q tests/hosts "$@")

if [ "$(ip -oneline link | wc -l)" = 1 ]; then # there is only loopback already
  "${tests[@]}"
else
  # The process namespace ends whatever a client leaves running.
  unshare --map-root-user --net --pid --fork --mount-proc --kill-child \
    sh -c 'ip link set lo up && exec "$@"' isolated "${tests[@]}"
fi
