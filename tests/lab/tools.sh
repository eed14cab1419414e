# shellcheck shell=bash
# Gets the lab's programs. Debian's packages are unpacked under $CACHE instead of installed: so no
# service is enabled, no package is removed, and Docker keeps its own containerd and runc.

SERVER_PACKAGES=(etcd-server containerd runc containernetworking-plugins busybox-static toybox squid-openssl
  squid-common squid-langpack tinyproxy-bin microsocks nginx vim-tiny less tmux vttest winbind krb5-kdc krb5-admin-server krb5-user
  prometheus openssh-server openssh-tests)
# Plain commands that run outside the lab too; these are installed in the usual way.
HOST_PACKAGES=(iproute2 mount hostname util-linux openssl procps python3 ncurses-base openssh-client)
KUBERNETES_PROGRAMS=(kube-apiserver kube-controller-manager kube-scheduler kubelet kubectl helm)
KUBERNETES_VERSION=1.34.3
TOOLS=$CACHE/debian-$(printf '%s\n' "${SERVER_PACKAGES[@]}" | cat - /etc/debian_version 2>/dev/null | cksum | cut -d' ' -f1 || true)

# Prints the libraries that the servers need and this machine lacks.
missing_libraries() {
  apt-get install --simulate --no-install-recommends squid-openssl nginx tinyproxy-bin libseccomp2 tmux vim-tiny winbind krb5-kdc krb5-admin-server openssh-server |
    awk '$1 == "Inst" && $2 ~ /^lib|-libs$/ { print $2 }'
}

unpack_servers() (
  say "unpacking etcd, containerd, Squid and the other servers into $CACHE"
  local libraries package
  rm -rf "$TOOLS.part"
  mkdir -p "$TOOLS.part/debs" && cd "$TOOLS.part/debs" || exit
  mapfile -t libraries < <(missing_libraries)
  apt-get download -qq -o APT::Sandbox::User=root "${SERVER_PACKAGES[@]}" "${libraries[@]}" || exit
  for package in *.deb; do dpkg-deb --extract "$package" .. || exit; done
  rm -rf "$TOOLS.part/debs"
  mv "$TOOLS.part" "$TOOLS"
)

kubernetes_on_path() { PATH=$CALLER_PATH type -P "${KUBERNETES_PROGRAMS[@]}" >/dev/null; }

install_kubernetes() {
  if kubernetes_on_path || [[ -f $CACHE/kubernetes/complete && -x $CACHE/kubernetes/bin/helm ]]; then return; fi
  local micromamba
  micromamba=$(PATH=$CALLER_PATH type -P micromamba) ||
    give_up "the lab needs ${KUBERNETES_PROGRAMS[*]}. Put them on PATH (all but helm are in the server archive at
     https://kubernetes.io/releases/download/), or put micromamba on PATH and the lab installs conda-forge's."
  say "installing Kubernetes $KUBERNETES_VERSION and Helm from conda-forge into $CACHE"
  rm -rf "$CACHE/kubernetes" # What an interrupted install left.
  "$micromamba" create --yes --quiet --root-prefix "$CACHE/mamba" --prefix "$CACHE/kubernetes" --channel conda-forge \
    kubernetes-server=$KUBERNETES_VERSION kubernetes-client=$KUBERNETES_VERSION 'kubernetes-helm=4' >&2 ||
    give_up "micromamba could not install Kubernetes"
  touch "$CACHE/kubernetes/complete"
}

install_tools() {
  command -v apt-get >/dev/null || give_up "the lab takes its servers from Debian's packages, and this machine has no apt-get"
  mkdir -p "$CACHE"
  {
    flock --nonblock 9 || { say "another lab is installing into $CACHE; waiting for it" && flock 9; }
    install_missing_tools 9>&-
  } 9>"$CACHE/lock"
}

# The caller holds the cache's lock.
install_missing_tools() {
  install_kubernetes
  "$HERE/../../scripts/install-packages" "${HOST_PACKAGES[@]}" || give_up "could not install ${HOST_PACKAGES[*]}"
  if [[ ! -d $TOOLS ]]; then
    apt-get update -qq || true
    unpack_servers || give_up "could not download the servers' packages"
  fi
}

# link_kubernetes_programs FOLDER
link_kubernetes_programs() {
  local search=$CACHE/kubernetes/bin program
  if kubernetes_on_path; then search=$CALLER_PATH; fi
  mkdir "$1"
  for program in "${KUBERNETES_PROGRAMS[@]}"; do ln -s "$(PATH=$search type -P "$program")" "$1/"; done
}

use_tools() {
  local triplet
  triplet=$(uname -m)-linux-gnu
  export PATH=$LAB/bin:$TOOLS/usr/sbin:$TOOLS/usr/bin:$TOOLS/bin:$PATH
  export LD_LIBRARY_PATH=$TOOLS/usr/lib/$triplet:$TOOLS/usr/lib/$triplet/samba:$TOOLS/lib/$triplet
}
