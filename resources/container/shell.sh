# shellcheck shell=sh
# Starts the best shell there is. The first line tells Podhatch which process to hang up when the tab closes.
printf 'podhatch-shell %s\n' $$
export TERM=xterm-256color COLORTERM=truecolor
for shell in bash ash; do
  ! command -v $shell >/dev/null || exec $shell
done
exec sh
