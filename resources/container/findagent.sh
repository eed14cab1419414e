# shellcheck shell=sh
# ID check|end: finds the agent that keeps a shell. It exits with 3 if there is none. "check" exits with 4 if its shell
# has ended. "end" has the agent end the shell and remove itself, and waits for that.
id=$1

find_agents() {
  agents=''
  for process in /proc/[0-9]*; do
    read -r status <"$process/stat" || continue
    case $status in *' (podhatch-agent) '[!Z]*) ;; *) continue ;; esac
    IFS= read -r line <"$process/cmdline"
    case $line in *"$id"*) agents="$agents ${process#/proc/}" ;; esac
  done
  [ -n "$agents" ]
} 2>/dev/null

find_agents || exit 3
if [ "$2" = check ]; then
  for process in /proc/[0-9]*; do
    read -r status <"$process/stat" || continue
    parent=${status##*) ? }
    case "$agents " in *" ${parent%% *} "*) exit 0 ;; esac
  done 2>/dev/null
  exit 4
fi
# shellcheck disable=SC2086 # A list of numbers.
kill -TERM $agents 2>/dev/null
rounds=0
while find_agents; do
  [ $((rounds += 1)) -le 200 ] || exit 1
  sleep 0.05 2>/dev/null || exit 0
done
exit 0
