# shellcheck shell=sh disable=SC2317 # Operations are called by name.
# Serves file requests inside a container. It arrives after processes.sh and firstprocess.sh on the standard
# input of `sh -s ID [MOUNT]`, and so do the requests after it:
#
#   ID OPERATION COUNT    then COUNT lines, each "=text", "%text with printf's octal escapes", or "+text" that
#                         follows the last slash of the argument before
#
# An answer is the operation's output, then <ID>, its error output, and </ID>. The shell outlives each
# answer, which matters: a runtime drops what a slow client has not yet read when a process ends. At the
# end of its input it stops whatever it started.
#
# With MOUNT it runs in a debug container, and serves the files of the process that has that mount. A MOUNT that
# starts with a slash is a volume instead, whose files it serves as if that were the root.
#
# A tool's exit status proves nothing, since an image may have any program under that name. So what a tool has
# done is checked by the shell's own commands, or by another tool.
#
# In arguments, SUM is a checksum program and CODING is gzip; either may be empty.

has() { case $tools in *" $1 "*) ;; *) return 1 ;; esac; }
must() { "$@" || echo "$id:failed" >&2; }
exists() { [ -e "$1" ] || [ -L "$1" ]; }
noted() { { printf '%s:note ' "$id" && "$@"; echo; } >&2; }
undone() { echo "sh: $1 reported success but did not do it" >&2 && false; }
encoded() { if [ -n "$1" ]; then must gzip -1; else cat; fi; }
digest() { "$1" | { read -r value _ && echo "$id:sum $value" >&2; }; }

# summed SUM: passes its input on, and reports the checksum of what passed.
summed() {
  if [ -z "$1" ]; then cat; else { must tee /dev/fd/4 4>&1 >&6 | digest "$1"; } 6>&1; fi
}

# slice OFFSET SIZE of its input. Only dd is sure to read no further, and BusyBox's head is slow.
slice() {
  if has dd; then
    dd bs=131072 skip="$1" count="$2" iflag=skip_bytes,count_bytes,fullblock status=none
  elif ! has head; then
    cat
  elif [ "$1" = 0 ]; then
    head -c "$2"
  else
    tail -c "+$(($1 + 1))" 2>/dev/null | head -c "$2"
  fi
}

# part_of PATH OFFSET SIZE
part_of() { { slice "$2" "$3" <"$1"; } || echo "$id:failed" >&2; }

# rest_of PATH OFFSET COMMAND: runs it on the file itself from there on, which spares a pipe. An offset needs dd.
rest_of() { { { [ "$2" = 0 ] || dd skip="$2" count=0 iflag=skip_bytes status=none; } && "$3" "${4:--}"; } <"$1"; }

# received SIZE CODING: the data that follows a request.
received() { if [ -n "$2" ]; then must slice 0 "$1" | gzip -d; else slice 0 "$1"; fi; }

# sent SUM CODING COMMAND...
sent() {
  sum=$1 coding=$2
  shift 2
  case ${sum:+s}${coding:+c} in
    sc) "$@" | summed "$sum" | encoded "$coding" ;;
    s) "$@" | summed "$sum" ;;
    c) "$@" | encoded "$coding" ;;
    *) "$@" ;;
  esac
}

# Prints "FIELDS PATH//" for each path, which is unambiguous because no path has an empty part.
examine() {
  if [ $# -gt 400 ] && [ -z "$first400" ]; then
    n=0
    while [ $((n += 1)) -le 400 ]; do first400="$first400 \"\${$n}\""; done
  fi
  while [ $# -gt 400 ]; do
    eval "stat -c \"\$record\" $first400"
    shift 400
  done
  stat -c "$record" "$@"
}

# The same where there is no stat, which leaves only the type, and a size of 1 for whatever is not empty.
guess() {
  for path; do
    if [ -d "$path" ]; then kind=41ed; elif [ -f "$path" ]; then kind=81a4; else kind=11a4; fi
    if [ -e "$path" ]; then
      if [ -s "$path" ]; then size=1; else size=0; fi
      printf '%s %s 0 0 0 0 0 0 %s//\n' "$kind" "$size" "$path"
    else
      echo 'sh: No such file or directory' >&2
    fi
  done
}

separated() { printf '%s\0' "$@"; }

# matched PATTERN PATH...: a pattern that matches nothing stays as it is. Any other path is a match, even if it is
# too long to ask about.
matched() {
  if [ $# = 2 ] && [ "$2" = "$1" ] && ! exists "$1"; then return 0; fi
  shift
  found=$((found + $#))
  "$consumer" "$@"
}

# Notes how many entries the shell finds in each folder, which is what proves a listing complete.
children() {
  consumer=$1 counts=''
  shift
  for folder; do
    found=0
    if [ -d "$folder/." ]; then
      matched "$folder/*" "$folder"/*
      matched "$folder/.[!.]*" "$folder"/.[!.]*
      matched "$folder/..?*" "$folder"/..?*
    fi
    counts="$counts$found,"
  done
  echo "$id:note $counts" >&2
}

# A letter for each folder (readable, unreadable, missing), and then their entries. BusyBox's test -r
# knows nothing of dropped capabilities, so each folder is really opened.
listing() {
  for folder; do
    if [ -d "$folder/." ] && true <"$folder"; then printf r; elif [ -d "$folder" ]; then printf u; else printf m; fi
  done 2>/dev/null
  echo
  if has xargs; then children separated "$@" | xargs -0 -r stat -c "$record"; else children examine "$@"; fi
}

marks() {
  for path; do if exists "$path"; then printf 1; else printf 0; fi; done
}

followed_marks() {
  for path; do if [ -e "$path" ]; then printf 1; else printf 0; fi; done
}

is_empty() { [ ! -s "$1" ] && { ! IFS= read -r line && [ -z "$line" ]; } <"$1"; }

# vouched SUM PATH...: the ID, and then each file's checksum from a reading of its own.
vouched() {
  printf %s "$id"
  [ -z "$1" ] || "$@" 2>/dev/null || true
}

# gathered SUM LIMIT PATH...
gathered() {
  tool=$1 limit=$2
  shift 2
  for path; do
    if [ -f "$path" ] && { is_empty "$path" || slice 0 "$limit" <"$path"; }; then printf '%s+' "$id"; else printf '%s-' "$id"; fi
  done 2>/dev/null
  vouched "$tool" "$@"
}

# packed SUM LIMIT PATH...
packed() {
  tool=$1 limit=$2
  shift 2
  must tar -cf - "$@" | slice 0 "$limit"
  vouched "$tool" "$@"
}

# scattered [PATH SIZE]...
scattered() {
  while [ $# -gt 0 ]; do
    { slice 0 "$2" >"$1"; } || return
    shift 2
  done
}

do_hello() {
  echo "$tools"
  echo "$root"
  count=0
  if [ -f "$root/etc/passwd" ] && { [ -z "$volume" ] || { [ ! -L "$root/etc" ] && [ ! -L "$root/etc/passwd" ]; }; }; then
    while IFS=: read -r name _ number _ && [ $((count += 1)) -le 500 ]; do
      printf '%s:%s:' "$number" "$name"
    done 2>/dev/null <"$root/etc/passwd"
  fi
  echo
  if [ -n "$volume" ]; then
    [ -d "$root/." ] && echo /
  elif [ -n "$root" ]; then
    readlink "${root%root}cwd"
  else
    printf '%s\n' "$PWD"
  fi
}

# Follows every link on the way. Under $root the kernel cannot: it would take / for the debug container's.
do_resolve() {
  rest=$1/ at='' hops=0
  while [ -n "$rest" ]; do
    part=${rest%%/*} rest=${rest#*/}
    case $part in
      '' | .) ;;
      ..) at=${at%/*} ;;
      *)
        if [ -L "$root$at/$part" ]; then
          [ $((hops += 1)) -le 40 ] || { echo 'sh: Too many levels of symbolic links' >&2 && return 1; }
          target=$(readlink "$root$at/$part" && echo .) || return
          rest=${target%??}/$rest
          case $target in /*) at='' ;; esac
        else
          at=$at/$part
        fi
        ;;
    esac
  done
  printf %s "${at:-/}"
}

do_links() {
  for path; do
    [ -z "$root" ] || path=$root$(do_resolve "${path#"$root"}" 2>/dev/null) || path=''
    if [ -d "$path" ]; then printf d; else printf f; fi
  done
  echo
  QUOTING_STYLE=literal stat -c "%N$id" "$@"
}

# ID: ends an earlier helper that has not noticed that its connection is gone.
do_retire() { end_family "$1"; }

# After a failure, these note which of the paths the shell itself finds.
do_stat() { if has stat; then stat -L -c "$record" "$@" || noted followed_marks "$@"; else guess "$@"; fi; }
do_lstat() { if has stat; then stat -c "$record" "$@" || noted marks "$@"; else guess "$@"; fi; }

do_names() { cd -P "$1" && children separated .; }
do_list() { coding=$1 && shift && sent '' "$coding" listing "$@"; }
do_readlink() { readlink "$1"; }
do_free() { stat -f -c '%a %S' "$1"; }
do_writable() { { [ -z "$root" ] || [ ! -L "$1" ]; } && [ -f "$1" ] && true >>"$1"; }
do_sum() { part_of "$2" "$3" "$4" | digest "$1"; }
do_sums() { "$@"; }
do_link() { rm -f "$2" && ln -s -- "$1" "$2"; }
do_chmod() { chmod "$@"; }
do_chown() { chown "$@"; }
do_touch() { TZ=UTC0 touch -c -t "$@"; }
do_overwrite() { cat <"$1" >"$2"; }
do_move() { folder=$1 && shift && marks "$@" && { mv -f "$@" "$folder"; marks "$@"; }; }

# MODE PATH...: with a mode, folders that exist are no error.
do_mkdir() {
  mode=$1
  shift
  mkdir ${mode:+-p -m "$mode"} "$@" || return
  for path; do [ -d "$path" ] || undone mkdir || return; done
}

do_remove() {
  rm -rf "$@" || return
  for path; do ! exists "$path" || undone rm || return; done
}

do_rename() {
  ! exists "$2" || { echo 'mv: File exists' >&2 && return 1; }
  mv -f "$1" "$2" || return
  { exists "$2" && ! exists "$1"; } || undone mv
}

# MODE PATH: noclobber has the system itself refuse a name that is taken.
do_create() {
  ! exists "$2" || { echo 'sh: File exists' >&2 && return 1; }
  (set -C && umask 77 && true >"$2") || return
  chmod "$1" "$2" 2>/dev/null || true # Some volumes take no modes.
}

do_unlink() { rm -f "$1" && { ! exists "$1" || undone rm; }; }
do_rmdir() { rmdir "$1" && { ! exists "$1" || undone rmdir; }; }

# Without -T, which an old mv lacks, mv would move into a folder, and also into a link to one.
do_replace() {
  if [ ! -d "$2" ]; then
    mv -f "$1" "$2"
  elif ! mv -fT "$1" "$2" 2>/dev/null; then
    if [ -L "$2" ]; then do_unlink "$2"; else do_rmdir "$2"; fi && mv -f "$1" "$2"
  fi || return
  { exists "$2" && ! exists "$1"; } || undone mv
}

# PROBE FOLDER...: marks the folders into which mv can rename what is beside PROBE. Elsewhere it would delete the
# old file and then copy. Neither device numbers nor the list of mounts show every such border, so a folder with an
# open file in it is moved along: after a rename, it is still the same file.
do_reach() {
  probe=$1 at=''
  shift
  for folder; do
    to=$folder/${probe##*/}
    if [ -z "$at" ]; then at=$probe && do_mkdir 700 "$at" && exec 7>>"$at/$id"; fi
    if exists "$to"; then
      printf 0
    elif true >"$at/$id" && mv "$at" "$to" && echo >&7 && [ -s "$to/$id" ]; then
      at=$to && printf 1
    else
      exec 7>&-
      rm -rf "$at" "$to"
      at='' && printf 0
    fi
  done
  exec 7>&-
  [ -z "$at" ] || rm -rf "$at"
} 2>/dev/null

# SUM PATH OFFSET SIZE ENDED: a second look at what has been read, which does without the tools that read it
# wherever it reaches to the end of the file. Prints the file's size and blocks.
do_again() {
  if [ -n "$1" ] && { [ "$3" = 0 ] || has dd; } && { [ -n "$5" ] || [ "$(stat -L -c %s "$2")" = $(($3 + $4)) ]; }; then
    rest_of "$2" "$3" digest "$1"
    facts=$(stat -L -c '%s %b' "$2") || return
    [ -n "$5" ] || [ "${facts% *}" = $(($3 + $4)) ] || do_sum "$@"
    echo "$facts"
  else
    [ -z "$1" ] || do_sum "$@"
    stat -L -c '%s %b' "$2"
  fi
}

# These start with SUM CODING.
do_read() { sent "$1" "$2" part_of "$3" "$4" "$5"; }

# The same up to the end of a file that nobody writes to. tee would cost more than all the rest. The checksum
# starts at a further argument, so that it vouches for earlier pieces too.
do_rest() {
  if [ "$(stat -L -c %s "$3")" != $(($4 + $5)) ]; then
    part_of "$3" "$4" "$5"
  else
    [ -z "$1" ] || rest_of "$3" "$6" digest "$1" &
    must rest_of "$3" "$4" cat
    wait
  fi
}

do_gather() { tool=$1 coding=$2 && shift 2 && sent '' "$coding" gathered "$tool" "$@"; }
do_pack() { tool=$1 coding=$2 && cd -P "$3" && shift 3 && sent '' "$coding" packed "$tool" "$@"; }

# These start with CODING SIZE, and SIZE bytes follow the request. The files of the first two are checked afterwards.
do_unpack() { cd -P "$3" && umask 0 && received "$2" "$1" | { tar -xof - && cat >/dev/null; }; }

do_scatter() {
  coding=$1 size=$2
  cd -P "$3" && shift 3 && received "$size" "$coding" | scattered "$@"
}

# Then SUM PATH OFFSET LENGTH. The checksum is of what the file holds afterwards.
do_write() {
  if [ "$5" = 0 ]; then received "$2" "$1" >"$4"; else received "$2" "$1" >>"$4"; fi || return
  if [ -z "$3" ]; then :; elif has dd; then rest_of "$4" "$5" digest "$3"; else do_sum "$3" "$4" "$5" "$6"; fi
}

# PATH OFFSET DATA, for a container with nothing that reads a counted number of bytes.
do_print() { if [ "$2" = 0 ]; then printf %b "$3" >"$1"; else printf %b "$3" >>"$1"; fi; }

answer() {
  { report=$(must "do_$operation" "$@" 2>&1 >&3); } 3>&1
  printf '<%s>%s</%s>' "$id" "$report" "$id"
}

leave() {
  trap '' PIPE TERM HUP
  [ "$operation" = quit ] || end_family "$id"
  wait
  exit 0
}

# Leaves each in a variable, and references to those in $arguments. Adding to $@ takes quadratic time.
read_arguments() {
  arguments='' some='' previous='' n=0
  while [ $((n += 1)) -le "$1" ]; do
    IFS= read -r line || leave
    case $line in
      %*) line=$(printf '%b.' "${line#?}") && line="=${line%.}" ;;
      +*) line=${previous%/*}/${line#?} ;;
    esac
    previous=$line
    eval "a$n=\${line#?}"
    some="$some \"\$a$n\""
    [ $((n % 50)) != 0 ] || arguments=$arguments$some some=''
  done
  arguments=$arguments$some
}

find_tools() {
  tools=' '
  for tool in stat cat head tail tee mkdir mv rm chmod touch tar gzip cksum md5sum sha256sum; do
    ! command -v $tool >/dev/null || tools="$tools$tool "
  done
  ! dd count=1 iflag=skip_bytes,count_bytes,fullblock status=none || tools="${tools}dd "
  ! xargs -0 -r false || tools="${tools}xargs "
  # From GNU's version 9 on, which has -a, it is many times as fast as the others.
  ! cksum -a crc || tools="${tools}fast-cksum "
}

serve() {
  export LC_ALL=C
  unset CDPATH TAR_OPTIONS GZIP POSIXLY_CORRECT GLOBIGNORE
  set +f
  id=$1 root='' volume='' first400='' record='%f %s %Y %Z %u %g %d %i %n//' operation=hello
  trap leave PIPE TERM HUP
  find_tools </dev/null >/dev/null 2>&1
  case ${2-} in
    '') ;;
    /*) root=$2 volume=1 ;;
    *) root=/proc/$(first_process "$2")/root ;;
  esac
  answer

  # The id keeps the content of a file from ever being obeyed as a request.
  while read -r given operation count && [ "$given" = "$id" ] && [ "$operation" != quit ]; do
    wait
    read_arguments "$count"
    eval "set -- $arguments"
    case $operation in
      # These only read, and may block on their output or hang. This loop stays free to notice the end of input.
      read | rest | pack | gather | list | names | stat | lstat | links | sum | sums | again) answer "$@" & ;;
      write | unpack | scatter)
        answer "$@"
        # The rest of a failed upload is still arriving, and is not a request.
        case $report in *"$id:failed"*) cat >/dev/null && leave ;; esac
        ;;
      *) answer "$@" </dev/null ;;
    esac
  done
  leave
}

serve "$@"
