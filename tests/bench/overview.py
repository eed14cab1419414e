"""The overview of a large cluster, beside kubectl's list of its pods."""
import json
import statistics
import sys

import crowd
from harness import CLI, compare, measure, row, shell
from onscreen import Sighting, window

# The sidebar shows the count of problems only once the overview is complete. This is its ground, and where it is.
COUNT_OF_FAULTS = bytes.fromhex("eaeaf9"), range(111, 276, 4), range(165, 196)


def overview(pods: int = 20_000, problems: int = 500) -> None:
    crowd.fill(pods)
    crowd.bring_to_life(pods, problems)
    found = sum(each["namespace"].startswith("team-") for each in json.loads(shell(f"'{CLI}' problems -A -o json")))
    if found != problems:
        sys.exit(f"Podhatch found {found} problems of {problems}")
    shell("timeout 120 sh -c 'until kubectl top node; do sleep 2; done'")

    def kubectl() -> float:
        return measure("kubectl", "get", "pods", "-A").seconds

    seen: list[Sighting] = []

    def complete() -> float:
        seen.append(window("--overview", "-A", idle=0 if seen else 60, sign=COUNT_OF_FAULTS))
        return seen[-1].all_rows

    work = f"Overview of {pods:,} pods with {problems} problems"
    compare(f"{work}, complete", 0.5, complete, kubectl, 3)
    peak = statistics.median(each.peak_megabytes for each in seen)
    row("The same, peak memory", f"{peak:.0f} MB", "", "", "under 160 MB", peak < 160)
    idle = seen[0].idle_share
    row("The same, idle, with usage on", f"{idle:.2%} of a core", "", "over 60 s", "under 2%", idle < 0.02)
    compare("The same, `problems -A`", 0.5, lambda: measure(CLI, "problems", "-A").seconds, kubectl, 3)


# It leaves its pods in the lab, in another state than the other benchmarks expect.
BENCHMARKS = (overview,)
