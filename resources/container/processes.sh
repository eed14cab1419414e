# shellcheck shell=sh
# Finds and ends the processes of a file helper: the shells or the agent that have its ID among their arguments,
# and all that they have started. Only the shell's own commands are needed, since any tool may be the one that hangs.

# find_family ID: sets $members, and those among them that are $shells and $parents, each with spaces around it.
# This shell is never a member.
find_family() {
  members=' ' parents=' ' pairs=''
  IFS= read -r line </proc/$$/stat
  own=${line%)*} own=${own#*(}
  for entry in /proc/[0-9]*; do
    IFS= read -r line <"$entry/stat" || continue
    rest=${line##*) ? }
    pairs="$pairs ${entry#/proc/}:${rest%% *}"
    case $line in *" ($own) "* | *" (podhatch-agent) "*) ;; *) continue ;; esac
    IFS= read -r line <"$entry/cmdline"
    case $line in *"$1"*) members="$members${entry#/proc/} " ;; esac
  done
  shells=$members before=''
  while [ "$members" != "$before" ]; do
    before=$members
    for pair in $pairs; do
      case $members in
        *" ${pair%:*} "*) ;;
        *" ${pair#*:} "*) members="$members${pair%:*} " ;;
      esac
    done
  done
  for pair in $pairs; do
    case $members in *" ${pair%:*} "*) parents="$parents${pair#*:} " ;; esac
  done
  case $members in *" $$ "*) members="${members%% "$$" *} ${members#* "$$" }" ;; esac
} 2>/dev/null

# end_family ID: children go first, so that each is reaped by its own parent. An orphan would pass to the container's
# first process, which often reaps nothing, and stay as a zombie.
# shellcheck disable=SC2086 # Lists of numbers.
end_family() {
  # The first of its shells is told to leave, or it would go on to the requests that wait.
  find_family "$1"
  for pair in $pairs; do
    case $shells in *" ${pair#*:} "*) ;; *" ${pair%:*} "*) kill -TERM "${pair%:*}" ;; esac
  done
  rounds=0
  while find_family "$1" && [ "$members" != ' ' ]; do
    [ $((rounds += 1)) -le 100 ] || { kill -KILL $members; return 0; }
    # While they are stopped, none can start a child between being looked at and being ended.
    stopped=$members
    kill -STOP $stopped
    find_family "$1"
    for pid in $stopped; do
      case $parents in
        *" $pid "*) ;;
        *) case $members in *" $pid "*) kill -KILL "$pid" ;; esac ;;
      esac
    done
    kill -CONT $stopped
    sleep 0.01
  done
  true
} 2>/dev/null

# describe_family ID: prints the bytes that it has read, its time in the kernel and how often it has waited. Then
# comes the name of each tool that its shells have started, or the agent's, after a slash.
describe_family() {
  find_family "$1"
  bytes=0 ticks=0 waits=0 tools=''
  for pid in $members; do
    read -r _ number <"/proc/$pid/io" && bytes=$((bytes + number))
    while read -r name number; do
      [ "$name" != voluntary_ctxt_switches: ] || waits=$((waits + number))
    done <"/proc/$pid/status"
    IFS= read -r line <"/proc/$pid/stat" || continue
    # shellcheck disable=SC2086 # Its state, its parent, and more numbers.
    set -- ${line##*) }
    ticks=$((ticks + ${13:-0})) name=${line%)*}
    case $shells in
      *" $pid "*) [ "${name#*(}" != podhatch-agent ] || tools="$tools/podhatch-agent" ;;
      *" $2 "*) [ "$1" = Z ] || tools="$tools/${name#*(}" ;;
    esac
  done
  echo "$bytes $ticks $waits$tools"
} 2>/dev/null
