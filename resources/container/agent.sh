# shellcheck shell=sh
# PROGRAMS create|find NAME ID anywhere|scratch: puts the agent in a private folder if it is not there, checks it, and
# becomes it. "scratch" is for a pod that is deleted without warning, where nothing may be written that would outlast it.
# With "serve" in place of create, the agent serves files from a folder of this exec's own. NAME is then the root of those
# files, in which nothing is written.
# PROGRAMS has "PROCESSOR:SIZE:SHA256" for each build. Before the agent speaks, this prints lines:
#   send PROCESSOR   and reads that build from its input
#   in FOLDER        the agent starts there
#   gone             there is no shell to find
#   no WHY [WHAT]    the agent cannot run here
wish=$2 shell_name=$3 start=$PWD
refuse() {
  echo "no $*"
  exit
}

[ "${PODHATCH_AGENT:-}" != off ] || refuse permission
for tool in uname ls mkdir rmdir chmod head cat mv rm sha256sum; do
  command -v $tool >/dev/null || refuse tool $tool
done
processor=$(uname -m)
case " $1" in
  *" $processor:"*) build=" $1" build=${build#*" $processor:"} build=${build%% *} ;;
  *) refuse processor "$processor" ;;
esac
size=${build%:*} sum=${build#*:}
program=agent-${sum%"${sum#????????????????}"}
while read -r field _ user _; do [ "$field" != Uid: ] || break; done </proc/self/status

# Scratch space comes before volumes that hold data. Locks and sockets do not work across computers.
scratch='' volumes='' shared=''
while read -r _ _ _ source point options rest; do
  rest=${rest#*- }
  case $point in /dev | /proc | /proc/* | /sys | /sys/* | *[\\*?[]*) continue ;; esac
  case ${rest%% *} in nfs* | cifs | smb* | ceph | glusterfs | lustre | fuse | fuse.*) [ "$point" = / ] || shared="$shared $point" ;; esac
  case ,$options, in *,ro,* | *,noexec,*) continue ;; esac
  case "$source $rest" in
    *empty-dir* | *' tmpfs '*) scratch="$scratch $point" ;;
    *) volumes="$volumes $point" ;;
  esac
done </proc/self/mountinfo

# enter FOLDER: others may rename what is on the volume, so everything after this goes by the working folder.
enter() {
  [ ! -L "$1" ] && cd "$1" || return
  # shellcheck disable=SC3067 # Every sh that containers have knows -O.
  [ -O . ] && case $(ls -ld .) in drwx--[-S]---*) ;; *) false ;; esac
}

is_intact() {
  [ -f "$1" ] && case $(sha256sum <"$1") in "$sum "*) ;; *) false ;; esac
}

# An empty file shows whether the mount allows execution, before anything is sent.
receive() {
  if true >upload-$$ && chmod 700 upload-$$ && ./upload-$$; then
    echo "send $processor"
    head -c "$size" | { cat >upload-$$ || cat >/dev/null; }
    is_intact upload-$$ && mv -f upload-$$ "$program" && return
  fi
  rm -f upload-$$
  false
}

# try FOLDER ID
try() {
  enter "$1" || return
  if { is_intact "$program" || receive; } && PODHATCH_DROPPED=$("./$program" dropped $$); then
    export PODHATCH_DROPPED
    echo "in $1"
    # containerd closes the input of an exec as soon as nobody has its stderr.
    exec "./$program" "$wish" "$shell_name" "$2" "$start" 2>&3 3>&-
  fi
  # It is not of use to anyone, unless a shell is kept here.
  set -- "$1" shell-*
  [ -S "$2" ] || rm -f "$program"
  cd / && rmdir "$1"
}

is_local() {
  for point in $shared; do
    case $1/ in "$point"/*) return 1 ;; esac
  done
}

trap : PIPE
id=$4 own='' folder=''
if [ "$wish" = serve ]; then
  own=-$id shared="$shared $3"
  # A shell that dies at once would leave its children to a first process that reaps nothing.
  trap '[ -z "$folder" ] || rm -rf "$folder"; exit' TERM
fi
# shellcheck disable=SC2086 # Lists of folders, in which the kernel has escaped spaces.
case $5 in
  scratch) set -- /tmp /var/tmp /run $scratch ;;
  *) set -- /tmp /var/tmp /run $scratch "${HOME:-/}" $volumes ;;
esac
{
  for place; do
    [ -z "$own" ] || break
    is_local "$place" || continue
    for socket in "${place%/}/.podhatch-$user"/shell-*"@$shell_name"; do
      [ ! -S "$socket" ] || ! enter "${socket%/*}" || { try "${socket%/*}" "$id"; exit 1; }
    done
  done
  [ "$wish" != find ] || { echo gone; exit; }
  for place; do
    folder=${place%/}/.podhatch-$user$own
    is_local "$place" || continue
    # The folder's last user may remove it in between, so a folder that has gone by itself gets a second try.
    for _ in 1 2; do
      mkdir -m 700 "$folder" || [ -d "$folder" ] || break
      try "$folder" "$id" && break
      [ -z "$own" ] || { rmdir "$folder"; break; }
      [ ! -e "$folder" ] || break
    done
  done
} 3>&2 2>/dev/null
refuse place
