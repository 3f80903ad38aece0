#!/bin/sh
# Installs those of the named programs that are not on the PATH, from the system's package manager.
set -eu

has() { command -v "$1" >/dev/null 2>&1; }

missing=""
for program in "$@"; do
    has "$program" || missing="$missing $program"
done
[ -n "$missing" ] || exit 0

echo "The tests need:$missing. Installing from the system's package manager."
echo "The tests start their own servers. If a package starts a service, you can turn that off."
as_root=""
[ "$(id -u)" = 0 ] || as_root=sudo
# Outside Debian's family, the package that holds redis-server is called redis.
renamed=$(echo "$missing" | sed s/redis-server/redis/)

# shellcheck disable=SC2086 # the lists are meant to be split
if has apt-get; then
    $as_root apt-get update -qq
    $as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --no-install-recommends $missing >/dev/null
elif has dnf; then
    $as_root dnf install --assumeyes $renamed
elif has pacman; then
    $as_root pacman --sync --needed --noconfirm $renamed
elif has brew; then
    brew install $renamed
else
    echo "There is no apt-get, dnf, pacman or brew here. Install them yourself, then try again." >&2
    exit 1
fi
