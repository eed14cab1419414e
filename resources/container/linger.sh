# shellcheck shell=sh
# MARK COMMAND...: runs the command, and stays until it gets USR1. It writes "MARK0." to stderr before the
# command, and the same with its own number after it.
# While it stays, the server cannot drop output that a slow client has not yet read.
mark=$1
shift
printf '%s0.' "$mark" >&2
(exec "$@")
status=$?
trap 'kill $! 2>/dev/null; exit $status' USR1
printf '%s%s.' "$mark" $$ >&2
sleep 600 >/dev/null 2>&1 &
wait $!
exit $status
