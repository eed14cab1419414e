# shellcheck shell=bash
# Builds the lab's container images from this machine's programs, so that nothing is pulled.

# add_programs ROOT PROGRAM...: copies programs, with their libraries, into ROOT.
add_programs() {
  local root=$1 path library
  shift
  mkdir -p "$root/bin"
  for path in $(type -P "$@"); do
    cp -L "$path" "$root/bin/"
    for library in $(ldd "$path" 2>/dev/null | grep -o '/[^ ]*' || true); do
      install -D "$library" "$root${library#"$TOOLS"}"
    done
  done
}

# pack_image NAME: turns images/NAME into the image lab.test/NAME:latest.
pack_image() (
  mkdir -p "images/$1/"{etc,tmp} "images/$1.pack"
  chmod 1777 "images/$1/tmp"
  printf '%s\n' root:x:0:0::/:/bin/sh app:x:1000:1000::/tmp:/bin/sh >"images/$1/etc/passwd"
  cd "images/$1.pack" || exit
  tar -C "../$1" -cf layer.tar .
  cat >config.json <<JSON
{"architecture": "$(dpkg --print-architecture)", "os": "linux",
 "config": {"Env": ["PATH=/bin"], "Cmd": ["/bin/sleep", "2147483647"]},
 "rootfs": {"type": "layers", "diff_ids": ["sha256:$(sha256sum layer.tar | cut -d' ' -f1)"]}}
JSON
  printf '[{"Config":"config.json","RepoTags":["lab.test/%s:latest"],"Layers":["layer.tar"]}]' "$1" >manifest.json
  tar -cf - . | ctr -n k8s.io images import - >/dev/null
)

make_images() {
  local applet image
  local basics=(dash sleep cat ls head tail dd mv cp rm mkdir rmdir chmod ln touch stat wc id env
    sha256sum readlink df du stty seq yes tr date uname echo printf true false test
    tee mkfifo chown cksum md5sum truncate mktemp sync base64 cut dirname basename)
  add_programs images/busybox busybox
  for applet in $(busybox --list | grep -vx busybox); do ln -s busybox "images/busybox/bin/$applet"; done
  add_programs images/toybox toybox dash
  for applet in $(toybox | tr ' ' '\n' | grep -vxE 'sh|bash|toysh'); do ln -s toybox "images/toybox/bin/$applet"; done
  ln -s dash images/toybox/bin/sh
  add_programs images/notar "${basics[@]}"
  add_programs images/gnu "${basics[@]}" bash tar gzip find xargs grep sed sort top
  mkdir -p images/gnu/lib
  cp -rL /lib/terminfo images/gnu/lib/
  ln -s dash images/notar/bin/sh
  ln -s dash images/gnu/bin/sh
  cp -a images/gnu images/tools
  add_programs images/tools vim.tiny less tmux vttest
  ln -s vim.tiny images/tools/bin/vim
  cp -r --parents /usr/lib/locale/C.utf8 images/tools
  add_programs images/catonly dash sleep cat
  ln -s dash images/catonly/bin/sh
  add_programs images/distroless sleep
  mkdir -p images/distroless/var images/distroless/srv/app
  echo inside >images/distroless/srv/app/note
  ln -s /srv/app images/distroless/var/app
  for image in busybox toybox gnu tools notar catonly distroless; do pack_image $image; done
  if command -v rsync >/dev/null; then # For a benchmark.
    cp -a images/gnu images/rsync
    add_programs images/rsync rsync
    pack_image rsync
  fi
  # Two versions of one program, for a rollout that breaks: the later one has lost gzip.
  ctr -n k8s.io images tag lab.test/gnu:latest lab.test/checkout:4.1 >/dev/null
  ctr -n k8s.io images tag lab.test/notar:latest lab.test/checkout:4.2 >/dev/null
}
