# shellcheck shell=sh
# ID ROWS COLUMNS FOLDER COMMAND: runs COMMAND, or else the best shell there is. FOLDER has printf's escapes.
# The variable lets findshell.sh tell this process from any other.
export PODHATCH_SHELL="$1-$$-" TERM=xterm-256color COLORTERM=truecolor
# On a slow link the terminal's size arrives after the first prompt.
[ "$(stty size 2>/dev/null || echo '0 0')" != '0 0' ] || stty rows "$2" cols "$3" 2>/dev/null || export LINES="$2" COLUMNS="$3"
if [ -n "$4" ]; then folder=$(printf '%b.' "$4") && { cd "${folder%.}" || true; }; fi
[ -z "$5" ] || exec sh -c "$5"
for shell in bash ash; do
  ! command -v $shell >/dev/null || exec $shell
done
exec sh
