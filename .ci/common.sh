# What the scripts of this folder share.

# Each build is made once and never debugged, so what serves only those two would be wasted time.
export CARGO_INCREMENTAL=0 CARGO_PROFILE_DEV_DEBUG=0

step() {
    printf '\n== %s (at %d s)\n' "$1" "$SECONDS"
}

# Installs Debian's packages of these names, if there are any.
install_packages() {
    (($#)) || return 0
    local as_root=()
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "$@"
}
