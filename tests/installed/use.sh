#!/usr/bin/env bash
# Uses an installed Podhatch as an ordinary user, in the lab: use.sh ROOT-FOLDER BIN-FOLDER WAY. See scripts/try-packages.
set -euo pipefail
ROOT=$(dirname "$(dirname "$(dirname "$(readlink -f "$0")")")")
# shellcheck source=scripts/roots.sh
source "$ROOT/scripts/roots.sh"
SYSTEM=$1 BIN=$2
WORK=$SYSTEM/home/user
started=()
variables=()
trap 'kill "${started[@]}" 2>/dev/null || true' EXIT

as_user() {
  in_root "$SYSTEM" setpriv --reuid user --regid user --clear-groups env --chdir=/home/user -i HOME=/home/user PATH=/usr/bin \
    LANG=C.UTF-8 XDG_RUNTIME_DIR=/home/user/run PODHATCH_KEYCHAIN=off PODHATCH_PROXY_PASSWORD=demo "${variables[@]}" "$@"
}
cli() { as_user "$BIN/podhatch-cli" --context hidden "$@"; }

# check WHAT COMMAND...
check() {
  if "${@:2}"; then echo "ok: $1"; else echo "FAILED: $1" >&2 && exit 1; fi
}
says() { "${@:2}" | grep -F -- "$1" >/dev/null; }
soon() {
  for _ in $(seq 150); do
    if "$@" 2>/dev/null; then return; fi
    sleep 0.2
  done
  return 1
}

# through URL FLAG...: only Squid can resolve the server's name, so whatever works afterwards has gone through it.
through() { cli proxy add Office "$@" >/dev/null && cli proxy use Office >/dev/null && says busybox cli get pods; }

follows_a_pac_script() {
  local variables=(XDG_CURRENT_DESKTOP=KDE)
  as_user mkdir -p .config
  printf 'ProxyType=2\nProxy Config Script=http://10.88.0.1:8000/proxy.pac\n' >"$WORK/.config/kioslaverc"
  through system --user demo
}

copies_both_ways() {
  head -c 5000000 /dev/urandom >"$WORK/sample"
  cli cp sample gnu:/tmp/sample >/dev/null && cli cp gnu:/tmp/sample back >/dev/null && cmp "$WORK/sample" "$WORK/back"
}

# The clean system has no ssh, and bash can open a connection. Both that and the lent route need podhatch-tether.
tunnels_by_a_command() {
  # shellcheck disable=SC2016 # That shell expands this.
  through command --command 'bash -c '\''exec 3<>/dev/tcp/10.88.0.1/$0; cat <&3 & exec cat >&3'\'' %p'
}

lends_its_route() {
  install "$(readlink -f "$(command -v kubectl)")" "$WORK/kubectl"
  says busybox cli run -- ./kubectl get pods
}

# The clean system has no FUSE. The tarball brings the library, but cannot bring the setuid program.
says_what_a_mount_lacks() {
  local lacking=libfuse3
  [[ $1 != portable ]] || lacking=fusermount3
  says "$lacking" as_user sh -c '"$@" 2>&1 || true' - "$BIN/podhatch-cli" --context hidden mount busybox:/tmp mounted
}

# While it runs, the file "maps" lists what it has loaded.
open_window() {
  # shellcheck disable=SC2016 # The user's shell expands this.
  as_user sh -c '"$@" & while [ ! -e quit ] && kill -0 $!; do cat /proc/$!/maps >maps~; mv maps~ maps; sleep 0.2; done; kill $!' \
    - "$BIN/podhatch" --context hidden "$@" 2>"$WORK/window.log" &
  window=$!
}

close_window() {
  touch "$WORK/quit"
  wait "$window"
  rm "$WORK/quit" "$WORK/maps"
}

types_into_a_shell() {
  xdotool mousemove 600 600 click 1 type $'echo typed >/tmp/from-the-window\n'
  says typed kubectl exec busybox -- cat /tmp/from-the-window
}

try_x11() {
  Xvfb -displayfd 3 -screen 0 1280x720x24 -noreset 3>"$WORK/display" 2>/dev/null &
  started+=($!)
  soon test -s "$WORK/display"
  DISPLAY=:$(<"$WORK/display")
  export DISPLAY
  variables=("DISPLAY=$DISPLAY")
  open_window --shell busybox
  check "the window opens under X11, and its shell takes keys" soon types_into_a_shell
  check "it has found a font" grep -qF DejaVuSansMono.ttf "$WORK/maps"
  close_window
}

try_wayland() {
  XDG_RUNTIME_DIR=$WORK/run weston --backend=headless-backend.so --socket=wayland-0 --no-config >/dev/null 2>&1 &
  started+=($!)
  soon test -S "$WORK/run/wayland-0"
  chown 1000 "$WORK/run/wayland-0"
  variables=(WAYLAND_DISPLAY=wayland-0 XDG_SESSION_TYPE=wayland WAYLAND_DEBUG=client)
  open_window
  check "the window opens under Wayland" soon grep -qF 'set_title("hidden – Podhatch")' "$WORK/window.log"
  check "it draws there" soon grep -qE 'attach\(wl_buffer' "$WORK/window.log"
  close_window
}

try_name_lookup() {
  dnsmasq --keep-in-foreground --conf-file=/dev/null --pid-file --no-resolv --no-hosts --bind-interfaces --listen-address=127.0.0.53 \
    --address=/proxy.office.test/127.0.0.1 --local=/office.test/ &
  started+=($!)
  echo 'nameserver 127.0.0.53' >"$SYSTEM/etc/resolv.conf"
  check "a name in DNS" soon through http://proxy.office.test:3128 --user demo
  check "a name from one of the system's NSS modules" through http://proxy.localhost:3128 --user demo
}

try_a_login_plugin() {
  kubectl create serviceaccount plugin >/dev/null
  cat >"$WORK/plugin" <<SCRIPT
#!/bin/sh
{ env; cat /proc/\$\$/maps; } >/home/user/plugin.log
echo '{"apiVersion": "client.authentication.k8s.io/v1", "kind": "ExecCredential", "status": {"token": "$(kubectl create token plugin)"}}'
SCRIPT
  chmod 755 "$WORK/plugin"
  kubectl --kubeconfig "$WORK/.kube/config" config set-credentials plugin --exec-command /home/user/plugin \
    --exec-api-version client.authentication.k8s.io/v1 --exec-interactive-mode Never >/dev/null
  kubectl --kubeconfig "$WORK/.kube/config" config set-context hidden --user plugin >/dev/null
  check "a login plugin runs" says system:serviceaccount:default:plugin as_user sh -c '"$@" 2>&1 || true' - "$BIN/podhatch-cli" --context hidden get pods
  check "it has none of the bundle's paths" test "$(grep -cE '^(LD|QT)_|packed' "$WORK/plugin.log")" = 0
}

in_root "$SYSTEM" useradd --create-home --uid 1000 user
mkdir -m 700 "$WORK/.kube" "$WORK/run"
kubectl config view --raw --flatten >"$WORK/.kube/config"
cp "$PODHATCH_LAB"/{proxy-ca.crt,kerberos/krb5.conf,kerberos/ticket} "$WORK"
chown -R 1000:1000 "$WORK"

check "it runs a PAC script" follows_a_pac_script
check "it runs a tunnel command" tunnels_by_a_command
check "it lists pods through Squid" through http://127.0.0.1:3128 --user demo
check "it lends that route to kubectl" lends_its_route
check "it runs a command" says Linux cli exec busybox -- uname
check "it copies a file there and back" copies_both_ways
check "it carries the agent for arm64" says aarch64 cli agent builds
check "it keeps a shell with the agent" says /tmp/.podhatch-0 cli shell busybox --agent on <<<'ls -d /tmp/.pod*; exit'
[[ $3 == source ]] || check "without FUSE, it says what a mount lacks" says_what_a_mount_lacks "$3"
try_x11
[[ $3 == portable ]] || exit 0

try_wayland
try_name_lookup
check "TLS to the proxy" through https://127.0.0.1:3129 --user demo --ca-file /home/user/proxy-ca.crt
variables=(KRB5_CONFIG=/home/user/krb5.conf KRB5CCNAME=/home/user/ticket)
check "a Kerberos ticket" through http://localhost:3142 --auth auto
try_a_login_plugin
