# shellcheck shell=sh disable=SC3067 # Every shell that images have knows test -O.
# FOLDER [write]: looks at the first entries of a volume, level by level, and changes nothing. It prints "own" if this
# user owns one, and "closed USER GROUP" for those that this user cannot read, or with "write" cannot write.
writes=${2-} left=1000 closed=0 owns=''
set -- "$1"

look() {
  [ ! -O "$1" ] || owns=own
  [ -r "$1" ] && { [ ! -d "$1" ] || [ -x "$1" ]; } && { [ -z "$writes" ] || [ -w "$1" ]; } && return
  [ $((closed += 1)) -gt 20 ] || stat -c 'closed %u %g' "$1"
}

look "$1"
while [ $# -gt 0 ] && [ $left -gt 0 ]; do
  folder=$1 share=200
  shift
  for path in "$folder"/* "$folder"/.[!.]*; do
    case ${path##*/} in lost+found | .podhatch-*) continue ;; esac
    if [ -L "$path" ] || { [ ! -f "$path" ] && [ ! -d "$path" ]; }; then continue; fi
    if [ $((left -= 1)) -lt 0 ] || [ $((share -= 1)) -lt 0 ]; then break; fi
    look "$path"
    [ ! -d "$path" ] || set -- "$@" "$path"
  done
done
echo "$owns"
