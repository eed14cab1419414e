"""Runs benchmarks inside the lab; use scripts/bench."""
import argparse
import contextlib
import os
import tempfile

import console
import copies
import hops
import loglines
import overview
import shells
import terminal

benchmarks = {each.__name__: each for part in (copies, hops, terminal, shells, console, loglines, overview) for each in part.BENCHMARKS}
parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of: {', '.join(benchmarks)}")
names = parser.parse_args().names or list(benchmarks)
if unknown := set(names) - set(benchmarks):
    parser.error(f"no such benchmark: {', '.join(sorted(unknown))}")

print("| Work | Podhatch | Peer | Result | Target | Met |\n|---|---|---|---|---|---|", flush=True)
for name in names:
    with tempfile.TemporaryDirectory(dir="/var/tmp") as folder, contextlib.chdir(folder):
        os.environ |= {"XDG_CONFIG_HOME": f"{folder}/config", "PODHATCH_KEYCHAIN": "off"}
        benchmarks[name]()
