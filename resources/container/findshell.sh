# shellcheck shell=sh
# ID hangup|folder: finds the process that shell.sh has become, and hangs it up or prints its current folder.
id=$1 wish=$2
for process in /proc/[0-9]*; do
  pid=${process#/proc/}
  read -r status <"$process/stat" || continue
  # shellcheck disable=SC2086 # After the name come the state, parent, group, session, terminal and foreground group.
  set -- ${status##*) }
  [ "$4" = "$pid" ] || continue
  while IFS= read -r line || [ -n "$line" ]; do
    case $line in
      *"PODHATCH_SHELL=$id-$pid-"*)
        if [ "$wish" = hangup ]; then kill -HUP "$pid"; else { cd -P "/proc/$6/cwd" || cd -P "$process/cwd"; } && pwd -P; fi
        exit
        ;;
    esac
  done <"$process/environ"
done 2>/dev/null
exit 1
