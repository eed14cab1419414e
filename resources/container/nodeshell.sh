# shellcheck shell=sh
# node|helper: becomes the best shell there is, either in the node's own namespaces or in the helper pod.
if [ "$1" = node ]; then
  # These are still the image's.
  export PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin:/run/current-system/sw/bin
  unset HOSTNAME
  cd ~root 2>/dev/null || cd / || exit
  export HOME="$PWD" USER=root LOGNAME=root
  set -- -l
else
  cd /host || exit
  set --
fi
for shell in bash ash; do
  ! command -v $shell >/dev/null || exec $shell "$@"
done
exec sh "$@"
