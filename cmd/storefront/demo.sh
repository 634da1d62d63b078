#!/bin/sh
# Serves the storefront, opens Gloss on it, and stands in for the agent until you approve.
# usage: demo.sh GLOSS STOREFRONT
set -eu
program=$1
gloss() { "$program" "$@" --name demo; }

scratch=$(mktemp -d)
mkfifo "$scratch/out"
"$2" >"$scratch/out" &
server=$!
trap 'kill $server 2>/dev/null || true; gloss close >/dev/null; rm -r "$scratch"' EXIT
trap 'exit 130' HUP INT TERM

# The storefront's first line says that it is listening, and ends with its address.
exec 3<"$scratch/out"
read -r listening <&3
gloss open "${listening##* }"
echo "Write comments in the window and press Submit to see what an agent gets. Approve, or close the window, to finish."

while verdict=$(gloss wait); do
  printf '%s\n' "$verdict"
  case $verdict in *'"approved": true'*) break ;; esac
  gloss ready "This demo has no agent, so nothing has changed. Your comments are in the terminal."
done
