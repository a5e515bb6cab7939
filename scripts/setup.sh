# shellcheck shell=bash
# Sourced by the other scripts: finds or installs the toolchain and the system packages.

root=$(CDPATH='' cd -- "$(dirname -- "${BASH_SOURCE[0]}")/.." && pwd)

say() { printf '%s\n' "$*" >&2; }

fail() {
    say "error: $*"
    exit 2
}

# Prints the plain command before running it, so that it can be repeated by hand.
show() {
    say "+$(printf ' %q' "$@")"
    "$@"
}

# Installs whichever of the named Debian packages are missing.
need_packages() {
    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        say "This is not Debian or Ubuntu. If the cargo command below fails, install your"
        say "system's equivalents of: $*"
        return
    fi
    local package missing=() apt=(env DEBIAN_FRONTEND=noninteractive apt-get -q)
    for package; do
        dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0

    say "Installing missing system packages: ${missing[*]}"
    [[ $(id -u) == 0 ]] || apt=(sudo "${apt[@]}")
    # One unreachable source fails the update, yet the others may well hold what we need.
    "${apt[@]}" update >&2 || say "The package lists were not all updated."
    "${apt[@]}" install -y --no-install-recommends "${missing[@]}" >&2 ||
        fail "could not install them. As root, run: apt-get install ${missing[*]}"
}

# Leaves a cargo on PATH that is as new as the workspace needs, and the linker that it calls.
need_rust() {
    local needed found
    needed=$(sed -n 's/^rust-version = "\([0-9.]*\)".*/\1/p' "$root/Cargo.toml")
    # A shell that was open while rustup was installed does not have it on its PATH.
    PATH=$PATH:${CARGO_HOME:-$HOME/.cargo}/bin
    found=$(cargo --version 2>/dev/null | cut -d ' ' -f 2) || found=
    if ! printf '%s\n' "$needed" "$found" | sort -C -V; then
        say "Traceur needs Rust $needed or newer; found ${found:-none}."
        command -v rustup >/dev/null || fail "install it from https://rustup.rs, then run this again."
        show rustup toolchain install "$needed" --no-self-update >&2 ||
            fail "rustup could not install it."
        PATH=$(dirname -- "$(rustup which --toolchain "$needed" cargo)"):$PATH
    fi
    need_packages gcc libc6-dev
}

# What Bevy needs to build and to open a window.
need_bevy() {
    need_packages pkg-config libasound2-dev libudev-dev libwayland-dev libxkbcommon-dev \
        libvulkan1 mesa-vulkan-drivers libxkbcommon-x11-0 libxcursor1 libxi6
}

# For scripts that run the game with no display. Sets TRACEUR_PLAY to the program, unless it is set,
# and keeps the player's own settings and best runs out of it. $scratch is a folder that goes on exit.
need_game() {
    need_bevy
    need_packages xvfb xauth
    if [[ -z ${TRACEUR_PLAY:-} ]]; then
        need_rust
        show cargo build --manifest-path "$root/Cargo.toml" -p traceur_game --all-features
        export TRACEUR_PLAY=${CARGO_TARGET_DIR:-$root/target}/debug/traceur-play
    fi
    scratch=$(mktemp -d)
    trap 'rm -rf -- "$scratch"' EXIT
    export XDG_DATA_HOME=$scratch XDG_CONFIG_HOME=$scratch XDG_RUNTIME_DIR=$scratch
}
