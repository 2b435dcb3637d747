#!/usr/bin/env bash
# Usage: unpack-debian-13.sh PACKAGE ARCHITECTURE
# Prints the folder with the files of a package from Debian 13, which it downloads if need be. It
# installs nothing, so the package's programs must be static.
set -euo pipefail
package=$1 architecture=$2
folder=${FRODO_TOOLS:-$HOME/.cache/frodo-tools}/debian-13/$package-$architecture

if [[ ! -d $folder ]]; then
    "$(dirname "$0")/install-packages.sh" debian-archive-keyring
    work=$(mktemp -d)
    trap 'rm -r "$work"' EXIT
    mkdir -p "$work/lists/partial" "$(dirname "$folder")"
    # shellcheck disable=SC2016 # apt expands it
    mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' | sed -n '/security/!{p;q}')
    keyring=/usr/share/keyrings/debian-archive-keyring.gpg
    echo "deb [arch=$architecture signed-by=$keyring] $mirror trixie main" >"$work/sources.list"
    apt=(
        apt-get -qq -o Dir::Etc::SourceList="$work/sources.list" -o Dir::Etc::SourceParts=-
        -o Dir::State::Lists="$work/lists" -o Dir::Cache="$work" -o APT::Sandbox::User="$(id -un)"
        -o APT::Architectures::="$architecture"
    )
    "${apt[@]}" update >&2
    (cd "$work" && "${apt[@]}" download "$package:$architecture/trixie" >&2)
    dpkg-deb --extract "$work"/*.deb "$folder.partial"
    mv "$folder.partial" "$folder"
fi
echo "$folder"
