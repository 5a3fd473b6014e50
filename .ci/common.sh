# What the scripts of this folder share.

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
