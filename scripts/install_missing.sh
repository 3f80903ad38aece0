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

# The missing programs' packages, given a PROGRAM=PACKAGE for each whose name differs.
packages() {
    names=$missing
    for pair in "$@"; do
        names=$(echo "$names" | sed "s/${pair%=*}/${pair#*=}/")
    done
    echo "$names"
}

# shellcheck disable=SC2046,SC2086 # the lists are meant to be split
if has apt-get; then
    $as_root apt-get update -qq
    # Ubuntu has no firefox-esr.
    firefox=firefox
    if apt-cache show firefox-esr >/dev/null 2>&1; then firefox="firefox-esr"; fi
    $as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --no-install-recommends \
        $(packages firefox=$firefox WebKitWebDriver=webkit2gtk-driver Xvfb=xvfb) >/dev/null
elif has dnf; then
    $as_root dnf install --assumeyes \
        $(packages redis-server=redis WebKitWebDriver=/usr/bin/WebKitWebDriver Xvfb=/usr/bin/Xvfb)
elif has pacman; then
    $as_root pacman --sync --needed --noconfirm \
        $(packages redis-server=redis WebKitWebDriver=webkitgtk-6.0 Xvfb=xorg-server-xvfb)
elif has brew; then
    brew install $(packages redis-server=redis)
else
    echo "There is no apt-get, dnf, pacman or brew here. Install them yourself, then try again." >&2
    exit 1
fi
