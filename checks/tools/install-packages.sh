#!/usr/bin/env bash
# Usage: install-packages.sh [--unpack FOLDER] PACKAGE...
# Installs those of the named Debian packages that are missing, through sudo unless run as root.
# --unpack puts their files in FOLDER, unless it exists, and installs only the libraries that they
# need. It is for servers, which Debian would start on every interface.
set -euo pipefail

apt_as_root() {
    local sudo=()
    ((EUID == 0)) || sudo=(sudo)
    # Both lanes of a suite may be here, and a second apt would fail rather than wait.
    flock "$0" "${sudo[@]}" apt-get -qq "$@" >/dev/null
}

install() {
    local package missing=()
    for package; do
        if [[ $(dpkg-query -Wf '${db:Status-Status}' "$package" 2>/dev/null) != installed ]]; then
            missing+=("$package")
        fi
    done
    ((${#missing[@]})) || return 0
    apt_as_root update
    apt_as_root install --no-install-recommends "${missing[@]}"
}

unpack() {
    local folder=$1 archive libraries
    if [[ ! -d $folder ]]; then
        mkdir -p "$folder.partial"
        apt_as_root update
        (cd "$folder.partial" && apt-get -qq -o APT::Sandbox::User="$(id -un)" download "${@:2}")
        for archive in "$folder".partial/*.deb; do
            dpkg-deb --extract "$archive" "$folder.partial"
        done
        mv "$folder.partial" "$folder"
    fi
    # Every time, because the folder may be a cache from another machine.
    mapfile -t libraries < <(for archive in "$folder"/*.deb; do
        dpkg-deb --field "$archive" Depends | grep -oP '(^|, )\Klib[^ ,]+'
    done)
    install "${libraries[@]}"
}

if [[ ${1:-} == --unpack ]]; then
    unpack "${@:2}"
else
    install "$@"
fi
