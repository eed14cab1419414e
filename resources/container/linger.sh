# shellcheck shell=sh
# MARK COMMAND...: runs the command, and stays until it gets USR1. It writes "MARK0." to stderr before the
# command, and the same with its own number after it.
# While it stays, the server cannot drop output that a slow client has not yet read.
#
# It ends without a mark if the command would get other variables than the runtime gives it, or if it
# would be the shell that reports why the command cannot start.
exec 3>&2 2>/dev/null

# can_start FILE
can_start() (
  [ -f "$1" ] && [ -x "$1" ] || exit
  read -r first rest <"$1"
  case $first in
    '#!') [ -x "${rest%% *}" ] ;;
    '#!'*) [ -x "${first#??}" ] ;;
    ?ELF*) ;;
    *) false ;;
  esac
)

# is_program NAME
is_program() (
  case $1 in
    -*) exit 1 ;;
    */*) can_start "$1"; exit ;;
  esac
  set -f
  IFS=:
  for folder in $PATH; do
    [ ! -x "$folder/$1" ] || { unset IFS; can_start "$folder/$1"; exit; }
  done
  false
)

# Shells add these, and drop names such as a.b. Only positional parameters are sure not to be exported.
set -- "$(cat /proc/$$/environ)" "$@"
case $1 in *SHLVL=*) ;; *) unset SHLVL ;; esac
case $1 in *PWD=*) ;; *) unset PWD OLDPWD ;; esac
set -- "$(cat /proc/self/environ)" "$@"
[ -n "$1" ] && [ "${#1}" = "${#2}" ] && command -v sleep >/dev/null && is_program "$4" || exit

printf '%s0.' "$3" >&3
(shift 3 && exec "$@" 2>&3 3>&-)
status=$?
trap 'kill $!; wait $!; exit $status' USR1
sleep 600 >/dev/null 3>&- &
printf '%s%s.' "$3" $$ >&3
wait $!
exit $status
