# Sourced by the other scripts: checks Rust and Node.js, and installs missing system packages.
# shellcheck shell=bash

BUILD_PACKAGES=(
  build-essential pkg-config libwebkit2gtk-4.1-dev libdbus-1-dev
)
# What the tests and benchmarks start or call: a display, a desktop's services, and checkers.
TEST_PACKAGES=(
  webkit2gtk-driver xvfb xdotool dbus gnome-keyring dunst libsecret-tools libglib2.0-bin
  openbox wmctrl x11-apps x11-utils desktop-file-utils minisign fonts-dejavu-core fonts-noto-cjk
)

say() { printf '\n==> %s\n' "$*" >&2; }

fail() {
  printf 'error: %s\n' "$*" >&2
  exit 1
}

# at_least FOUND NEEDED compares dotted versions.
at_least() {
  [ "$(printf '%s\n' "$1" "$2" | sort -V | head -n 1)" = "$2" ]
}

check_rust() {
  local needed found
  needed=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
  # A shell that was open while rustup ran does not have this folder on its PATH yet.
  PATH="$PATH:${CARGO_HOME:-${HOME:-}/.cargo}/bin"
  found=$(rustc --version 2>/dev/null | cut -d ' ' -f 2) ||
    fail "Carrel needs Rust $needed or later. Install it from https://rustup.rs and run this again."
  at_least "$found" "$needed" ||
    fail "Carrel needs Rust $needed or later, and this is $found. Run 'rustup update stable'."
}

check_node() {
  local needs="Carrel needs Node.js 20.19, or 22.12 or later, with npm" found
  found=$(node --version 2>/dev/null) && command -v npm >/dev/null ||
    fail "$needs. Install it from https://nodejs.org and run this again."
  found=${found#v}
  at_least "$found" 22.12 || { at_least "$found" 20.19 && ! at_least "$found" 21; } ||
    fail "$needs, and this is $found. Install a newer one from https://nodejs.org."
}

install_packages() {
  local package missing=() as_root=()
  if ! command -v apt-get >/dev/null; then
    say "Packages are installed only on Debian and Ubuntu. If the next step fails, install
    Tauri's prerequisites (https://tauri.app/start/prerequisites/), and on Linux the equivalents of:
    $*"
    return
  fi
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status} ' "$package" 2>/dev/null) =~ (^| )installed ]] ||
      missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0

  if [ "$(id -u)" -ne 0 ]; then
    command -v sudo >/dev/null || fail "As root, run: apt-get install ${missing[*]}"
    as_root=(sudo)
  fi
  say "Installing with ${as_root[*]:+sudo }apt-get: ${missing[*]}"
  # One broken third-party source fails the update, though the packages may well be reachable.
  "${as_root[@]}" apt-get update -qq || say "Some package lists were not updated. Trying anyway."
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends -o DPkg::Lock::Timeout=120 "${missing[@]}"
}

# set_up PACKAGE… checks the toolchains first, so that nothing is installed in vain.
set_up() {
  check_rust
  check_node
  install_packages "$@"
}
