#!/bin/sh
# Starts the program of this file's name with the bundled loader and libraries. It exports nothing, so the programs that
# Podhatch starts in turn use the system's libraries.
podhatch_launcher=$(readlink -f "$0")
podhatch_loader=${podhatch_launcher%/*/*}/lib/podhatch/${podhatch_launcher##*/}
# shellcheck disable=SC2016 # The loader expands $ORIGIN, which unlike a path may stand for a folder with a colon.
exec "$podhatch_loader" --library-path '$ORIGIN' --argv0 "$podhatch_launcher" "$podhatch_loader.bin" "$@"
