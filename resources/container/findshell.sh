# shellcheck shell=sh
# ID hangup|folder|program: finds the process that shell.sh has become, and hangs it up, prints its current folder, or says
# what runs in its session.
id=$1 wish=$2

# PID STATE: whether that is a shell without a script, asleep. The shell's read drops the NULs between the arguments.
is_idle() {
  words='' waits=''
  read -r words <"/proc/$1/cmdline"
  read -r waits <"/proc/$1/wchan"
  case $2$waits in S*nanosleep* | [!S]*) return 1 ;; esac
  for flag in --login -il -li -l -i; do words=${words%"$flag"}; done
  case $words in /bin/* | /usr/bin/* | /usr/local/bin/*) words=${words#*bin/} ;; esac
  case ${words#-} in sh | ash | bash | dash | ksh | zsh | fish) return 0 ;; esac
  return 1
}

# SESSION FOREGROUND: prints "idle", "runs NAME", or nothing if the foreground changed meanwhile.
print_program() {
  session=$1 foreground=$2 verdict=''
  for member in /proc/[0-9]*; do
    read -r status <"$member/stat" || continue
    # shellcheck disable=SC2086
    set -- ${status##*) }
    if [ "$4" != "$session" ] || [ "$1" = Z ]; then continue; fi
    if ! is_idle "${member#/proc/}" "$1"; then
      name=${status#*(}
      verdict="runs ${name%)*}"
      [ "$3" != "$foreground" ] || break
    elif [ "$member" = "/proc/$foreground" ]; then
      verdict=${verdict:-idle}
    fi
  done
  printf '%s\n' "$verdict"
}

# LINK: a shell that has entered its node is in a folder that has no path from here.
print_folder() {
  cd -P "$1" || return
  case $(pwd -P) in /*) pwd -P ;; *) readlink "$1" ;; esac
}

for process in /proc/[0-9]*; do
  pid=${process#/proc/}
  read -r status <"$process/stat" || continue
  # shellcheck disable=SC2086 # After the name come the state, parent, group, session, terminal and foreground group.
  set -- ${status##*) }
  [ "$4" = "$pid" ] || continue
  while IFS= read -r line || [ -n "$line" ]; do
    case $line in
      *"PODHATCH_SHELL=$id-$pid-"*)
        case $wish in
          hangup) kill -HUP "$pid" ;;
          program) print_program "$pid" "$6" ;;
          *) print_folder "/proc/$6/cwd" || print_folder "$process/cwd" ;;
        esac
        exit
        ;;
    esac
  done <"$process/environ"
done 2>/dev/null
exit 1
