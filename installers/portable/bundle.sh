#!/usr/bin/env bash
# Makes the portable tarball from a build, with this system's libraries: bundle.sh BUILD OUTPUT-FOLDER.
set -euo pipefail
shopt -s inherit_errexit
HERE=$(dirname "$(readlink -f "$0")")
BUILD=$1
LIBS=/usr/lib/$(g++ -print-multiarch)
NAME=podhatch-$("$BUILD/bin/podhatch-cli" --version | cut -d' ' -f2)-linux-$(uname -m)
SCRATCH=$(mktemp -d)
trap 'rm -rf "$SCRATCH"' EXIT
TOP=$SCRATCH/$NAME
LIB=$TOP/lib/podhatch

plugins=(platforms/libq{xcb,wayland-generic,offscreen}.so wayland-shell-integration/libxdg-shell.so
  wayland-decoration-client/libbradient.so platforminputcontexts/lib{compose,ibus}platforminputcontextplugin.so
  platformthemes/libqxdgdesktopportal.so imageformats/libq{gif,ico,jpeg,svg}.so iconengines/libqsvgicon.so
  tls/libqopensslbackend.so)
# Loaded by name at run time. The parts of the C library must match it, when the system's NSS modules ask for them.
loaded=(libssl.so.3 libsecret-1.so.0 libfuse3.so.4 libpthread.so.0 libdl.so.2 librt.so.1 libresolv.so.2 libutil.so.1
  libm.so.6 libanl.so.1 libnss_compat.so.2 libnss_dns.so.2 libnss_files.so.2)

originals=()
# carry FILE DESTINATION
carry() {
  install -D --mode=644 "$1" "$2"
  originals+=("$(readlink -f "$1")")
}

cmake --install "$BUILD" --prefix "$TOP" --strip >/dev/null
for plugin in "${plugins[@]}"; do carry "$LIBS/qt6/plugins/$plugin" "$LIB/plugins/$plugin"; done
for library in "${loaded[@]}"; do carry "$LIBS/$library" "$LIB/$library"; done
for translation in /usr/share/qt6/translations/qtbase_*.qm; do carry "$translation" "$LIB/translations/${translation##*/}"; done
linked=$(ldd "$TOP"/{bin,libexec}/* "${originals[@]}" 2>/dev/null || true)
if grep 'not found' <<<"$linked" >&2; then exit 1; fi
while read -r library; do carry "$library" "$LIB/${library##*/}"; done < <(awk '$2 == "=>" { print $3 }' <<<"$linked" | sort -u)

# Qt looks for qt.conf beside the running file, and task lists show that file's name. Here that is the loader.
loader=$(awk '$1 ~ /^\/.*\/ld-/ && NF == 2 { print $1; exit }' <<<"$linked")
for program in "$TOP"/{bin,libexec}/*; do
  mv "$program" "$LIB/${program##*/}.bin"
  install --mode=755 "$loader" "$LIB/${program##*/}"
  install --mode=755 "$HERE/launcher.sh" "$program"
done
printf '[Paths]\nPrefix = .\nPlugins = plugins\nTranslations = translations\n' >"$LIB/qt.conf"

licences=$TOP/share/doc/podhatch/licences
mkdir -p "$licences"
cp -rL /usr/share/common-licenses "$licences/"
{
  echo "These Debian packages are bundled unchanged. On Debian, apt-get source SOURCE=VERSION fetches the source of each."
  echo "Its terms are in the file of its name here, and texts that it cites are in common-licenses."
  echo
  dpkg-query --search "${originals[@]}" | grep -v '^diversion' | cut -d: -f1 | sort -u | while read -r package; do
    cp "/usr/share/doc/$package/copyright" "$licences/$package"
    dpkg-query --show --showformat '${Package}: ${source:Package}=${source:Version}\n' "$package"
  done
} >"$licences/README"

tar --create --directory "$SCRATCH" --sort=name --owner=0 --group=0 --numeric-owner "$NAME" | xz -T0 >"$2/$NAME.tar.xz"
echo "$NAME.tar.xz"
