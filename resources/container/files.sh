# shellcheck shell=sh disable=SC2317 # Operations are called by name.
# Serves file requests inside a container. It arrives on the standard input of `sh -s ID`, and so do the
# requests after it, one at a time:
#
#   ID OPERATION COUNT    then COUNT lines, each "=text" or "%text with printf's octal escapes"
#
# An answer is the operation's output, then <ID>, its error output, and </ID>. The shell outlives each
# answer, which matters: a runtime drops what a slow client has not yet read when a process ends. At the
# end of its input it removes its staging folder and stops whatever it started.

must() { "$@" || echo "$id:failed" >&2; }

# Passes its input on, and reports the checksum of what passed.
summed() {
  if [ -z "$sum" ]; then
    cat
  else
    { must tee /dev/fd/4 4>&1 >&6 | "$sum" | { read -r digest _ && echo "$id:sum $digest" >&2; }; } 6>&1
  fi
}

# Passes on the first $1 bytes. BusyBox's dd is several times as fast as its head.
take() {
  if [ -n "$has_dd" ]; then dd bs=131072 count="$1" iflag=count_bytes,fullblock status=none; else head -c "$1"; fi
}

# A record is "FIELDS ./NAME/", which is unambiguous because a name cannot hold a slash.
list_here() {
  count=0
  set --
  for name in ./* ./.[!.]* ./..?*; do
    if [ -L "$name" ]; then
      [ ! -d "$name" ] || printf 'to-folder %s/\n' "$name"
    elif [ ! -e "$name" ]; then
      continue
    fi
    count=$((count + 1))
    set -- "$@" "$name"
    if [ $# = 200 ]; then stat -c "$fields %n/" "$@"; set --; fi
  done
  [ $# = 0 ] || stat -c "$fields %n/" "$@"
  printf 'end ./%s/\n' "$count"
}

do_list() {
  for folder; do
    if [ -r "$folder" ] && [ -x "$folder" ] && [ -d "$folder" ]; then
      (cd -P "$folder" && list_here) 2>/dev/null || echo 'unreadable ././'
    elif [ -d "$folder" ]; then
      echo 'unreadable ././'
    else
      echo 'missing ././'
    fi
  done
}

do_hello() {
  for tool in stat head tee mkdir mv rm chmod touch tar sha256sum md5sum; do
    ! command -v "$tool" >/dev/null || printf '%s ' "$tool"
  done
  printf '\n%s' "$PWD"
}

do_stat() { stat -L -c "$fields ././" "$1"; }
do_lstat() { stat -c "$fields ././" "$1"; }
do_readlink() { readlink "$1"; }
do_stage() { mkdir -m 700 "$1"; }
do_unstage() { rm -rf "$staging"; }
do_mkdir() { mkdir -m 700 "$@"; }
do_link() { ln -s -- "$1" "$2"; }
do_chmod() { chmod "$@"; }
do_touch() { TZ=UTC0 touch -c -t "$@"; }
do_move() { mv -f "$@"; }
do_read() { { must take "$2" <"$1" || echo "$id:failed" >&2; } | summed; }
do_pack() (cd -P "$1" && shift && must tar -cf - "$@" | summed)
do_write() { take "$2" | summed | cat >"$1"; }
do_unpack() (cd -P "$1" && take "$2" | summed | { tar -xof - && cat >/dev/null; })

answer() {
  { report=$(must "$@" 2>&1 >&3); } 3>&1
  printf '<%s>%s</%s>' "$id" "$report" "$id"
}

leave() {
  trap '' PIPE TERM HUP
  [ -z "$staging" ] || rm -rf "$staging"
  kill -TERM -$$ 2>/dev/null
  exit 0
}

# The rest of a failed upload is still arriving, and is not a request.
give_up() {
  rm -rf "$staging"
  cat >/dev/null
  leave
}

serve() {
  export LC_ALL=C
  unset CDPATH TAR_OPTIONS
  umask 0
  id=$1 sum='' staging='' has_dd='' fields='%f %s %Y %u %U'
  ! dd bs=1 count=1 iflag=count_bytes,fullblock status=none </dev/null >/dev/null 2>&1 || has_dd=1
  trap leave PIPE TERM HUP
  answer do_hello

  # The id keeps the content of a file from ever being obeyed as a request.
  while read -r given operation count && [ "$given" = "$id" ] && [ "$operation" != quit ]; do
    wait
    set --
    while [ $# -lt "$count" ]; do
      IFS= read -r line || leave
      case $line in
        %*) line=$(printf '%b.' "${line#?}") && set -- "$@" "${line%.}" ;;
        *) set -- "$@" "${line#?}" ;;
      esac
    done
    case $operation in
      checksum) sum=$1 && answer true ;;
      stage) staging=$1 && answer do_stage "$1" ;;
      # These may block on their output, so this loop stays free to notice the end of input.
      read | pack | list) answer "do_$operation" "$@" & ;;
      write | unpack) answer "do_$operation" "$@"; case $report in *"$id:failed"*) give_up ;; esac ;;
      *) answer "do_$operation" "$@" ;;
    esac
  done
  leave
}

serve "$1"
