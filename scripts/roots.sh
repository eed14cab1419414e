# shellcheck shell=bash
# Debian roots to build and test in. They are kept in the lab's cache, and made again when their package list changes.

# shellcheck disable=SC2034 # The scripts that source this use it.
ROOTS=/var/cache/podhatch-lab

# need_root SCRIPT ARGUMENT...: starts the script again under sudo, unless this is root.
need_root() {
  [[ $EUID != 0 ]] || return 0
  echo "Making a Debian root needs root, so this calls sudo." >&2
  exec sudo env PATH="$PATH" "$@"
}

# make_root FOLDER RELEASE PACKAGE...
make_root() {
  mkdir -p "$(dirname "$1")"
  { flock 9 && make_root_unless_current "$@" 9>&-; } 9>"$1.lock"
}

# The caller holds the root's lock.
make_root_unless_current() {
  local packages mirror architectures
  packages=$(printf '%s\n' "${@:3}" | paste -sd,)
  [[ ! -f $1/packages || $(<"$1/packages") != "$packages" ]] || return 0
  "$(dirname "${BASH_SOURCE[0]}")/install-packages" @roots
  # shellcheck disable=SC2016 # apt expands this.
  mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian' | sed -n 1p)
  rm -rf --one-file-system "$1"
  architectures=$(dpkg --print-architecture)
  architectures+=$(printf '%s\n' "${@:3}" | sed -n "/:$architectures$/d; s/.*:/,/p" | sort -u | paste -sd '')
  mmdebstrap --quiet --variant=apt --architectures="$architectures" ${packages:+"--include=$packages"} "$2" "$1" "deb $mirror $2 main" >&2
  # Debian's installer writes this file, and no package of a minimal system does.
  [[ -e $1/etc/hosts ]] || echo '127.0.0.1 localhost' >"$1/etc/hosts"
  echo "$packages" >"$1/packages"
}

# in_root FOLDER [BWRAP-OPTION...] COMMAND...: the lab, if this runs in one, can be used from inside.
in_root() {
  local lab=() kubectl
  if [[ -n ${PODHATCH_LAB:-} ]]; then
    kubectl=$(readlink "$PODHATCH_LAB/bin/kubectl")
    lab=(--bind "$PODHATCH_LAB" "$PODHATCH_LAB" --ro-bind "$kubectl" "$kubectl")
  fi
  bwrap --bind "$1" / --dev /dev --proc /proc --perms 1777 --tmpfs /tmp "${lab[@]}" --chdir / --unshare-pid --die-with-parent \
    --setenv PATH /usr/sbin:/usr/bin --setenv LC_ALL C.UTF-8 "${@:2}"
}
