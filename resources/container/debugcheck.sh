# shellcheck shell=sh
# MOUNT: runs in a debug container, and succeeds if that may read the files of the process that has the mount.
# Otherwise it ends with status 3, and prints a line each for that process's users, its groups, our users, our
# groups, and the owner of its folder in /proc, who is root for a process that guards its memory.
# It comes after firstprocess.sh.
process=/proc/$(first_process "$1")
[ ! -d "$process/root/" ] || exit 0

for status in "$process/status" /proc/$$/status; do
  while read -r key real effective saved _; do
    case $key in Uid: | Gid:) echo "$real $effective $saved" ;; esac
  done <"$status"
done
stat -c %u "$process/status" 2>/dev/null
exit 3
