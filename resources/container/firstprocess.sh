# shellcheck shell=sh
# first_process MOUNT: prints the number of the first process of the container that has the mount. It is not 1 where
# a pod shares its processes.
first_process() {
  first=''
  # shellcheck disable=SC2013 # These names have no spaces.
  for path in $(grep -lsF "$1" /proc/[0-9]*/mountinfo); do
    path=${path#/proc/}
    [ "${first:=${path%/*}}" -le "${path%/*}" ] || first=${path%/*}
  done
  echo "${first:-1}"
}
