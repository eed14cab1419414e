# shellcheck shell=sh
# Starts the best shell there is, in the folder $1 (with printf's escapes) if one is given.
# The first line tells Podhatch which process to hang up when the tab closes.
printf 'podhatch-shell %s\n' $$
if [ -n "$1" ]; then folder=$(printf '%b.' "$1") && { cd "${folder%.}" || true; }; fi
export TERM=xterm-256color COLORTERM=truecolor
for shell in bash ash; do
  ! command -v $shell >/dev/null || exec $shell
done
exec sh
