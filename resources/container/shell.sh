# shellcheck shell=sh
# ID ROWS COLUMNS FOLDER COMMAND: runs COMMAND, or else the best shell there is. FOLDER has printf's escapes.
# The variable lets findshell.sh tell this process from any other.
#
# dash drops variables with names such as a.b. If it has, and there is bash, this only prints an escape
# sequence with the ID, to be run again by bash.
# shellcheck disable=SC2016 # It is for bash.
dropped='odd() { while IFS= read -rd "" entry; do case ${entry%%=*} in [0-9]* | *[!A-Za-z0-9_]*) return 0 ;; esac; done; return 1; }
odd <"/proc/$0/environ" && ! odd </proc/self/environ'
if [ "$0" = sh ] && command -v bash >/dev/null && BASH_ENV='' bash -c "$dropped" $$ </dev/null 2>/dev/null; then
  printf '\033]9999;%s\007' "$1"
  exit
fi
export PODHATCH_SHELL="$1-$$-" TERM=xterm-256color COLORTERM=truecolor
# On a slow link the terminal's size arrives after the first prompt.
[ "$(stty size 2>/dev/null || echo '0 0')" != '0 0' ] || stty rows "$2" cols "$3" 2>/dev/null || export LINES="$2" COLUMNS="$3"
if [ -n "$4" ]; then folder=$(printf '%b.' "$4") && { cd "${folder%.}" || true; }; fi
[ -z "$5" ] || exec "$0" -c "$5"
for shell in bash ash; do
  ! command -v $shell >/dev/null || exec $shell
done
exec sh
