"""Tables and logs, beside k9s and kubectl."""
import json
import os
import pathlib
import statistics
from collections.abc import Callable
from unittest import mock

import crowd
from harness import CLI, compare, in_window, measure, row, shell
from onscreen import Sighting, k9s, window

Pair = tuple[Sighting, Sighting]


def ratio(work: str, target: float, unit: str, pairs: list[Pair], figure: Callable[[Sighting], float], peer: str) -> None:
    mine, theirs = (statistics.median(map(figure, side)) for side in zip(*pairs))
    digits = 2 if unit == "s" else 0
    row(work, f"{mine:.{digits}f} {unit}", f"{theirs:.{digits}f} {unit} ({peer})", f"{mine / theirs:.3g} times",
        f"at most {target}", mine / theirs <= target)


def with_usage_columns(shown: bool) -> Sighting:
    folder = pathlib.Path("usage-on" if shown else "usage-off").absolute()
    (folder / "podhatch").mkdir(parents=True, exist_ok=True)
    columns = {"pods": {"shown": {"usage:cpu": shown, "usage:memory": shown}}}
    (folder / "podhatch/settings.json").write_text(json.dumps({"version": 1, "tableColumns": columns}))
    with mock.patch.dict(os.environ, XDG_CONFIG_HOME=str(folder)):
        return window("-n", "default")


def usage_columns() -> None:
    """The lab's own pods run, and so have figures. The target leaves 5% for the spread between runs."""
    shell("timeout 120 sh -c 'until kubectl -n default top pod busybox; do sleep 2; done'")
    pairs = [(with_usage_columns(True), with_usage_columns(False)) for _ in range(15)]
    ratio("Start to rows, with usage columns", 1.05, "s", pairs, lambda each: each.first_rows, "without them")


def six_pods() -> None:
    crowd.create_pods("six", range(6))
    pairs = [(window("-n", "six"), k9s("-n", "six")) for _ in range(7)]
    ratio("Start to rows, 6 pods", 0.25, "s", pairs, lambda each: each.first_rows, "k9s")
    ratio("Peak memory, 6 pods", 1, "MB", pairs, lambda each: each.peak_megabytes, "k9s")
    shell("""kubectl -n six run running --image lab.test/gnu:latest --image-pull-policy Never --overrides '{"spec": {"nodeName": "lab"}}'
             kubectl -n six wait pod/running --for condition=Ready""")
    peak = statistics.median(window("-n", "six", "--files", "running", idle=1).peak_megabytes for _ in range(3))
    row("Peak memory, with a seventh pod and its file tab", f"{peak:.0f} MB", "", "", "under 75 MB", peak < 75)


def long_log() -> None:
    figures = in_window("consolebench", "millionLines")
    row("1,000,000 lines of log: loading, scrolling, searching", f"longest stall {figures['stall'] * 1000:.0f} ms", "",
        f"a search of all in {figures['search']:.2f} s", "under 100 ms", figures["stall"] < 0.1)
    above = figures["growth"] - figures["text"]
    row("Its memory", f"+{figures['growth']:.0f} MB", "", f"{above:.0f} MB above the text", "under 100 MB", above < 100)


def recorded_rows() -> None:
    def shown(rows: int) -> Sighting:
        with crowd.recording(rows) as kubeconfig:
            return window("-A", "--kubeconfig", kubeconfig)

    pairs = [(shown(200_000), shown(20_000)) for _ in range(3)]
    ratio("200,000 recorded rows, time", 12, "s", pairs, lambda each: each.all_rows, "20,000")
    ratio("200,000 recorded rows, memory", 12, "MB", pairs, lambda each: each.peak_megabytes, "20,000")


def many_pods() -> None:
    crowd.fill(20_000)
    pairs = [(window("-A", idle=idle), k9s("-A", idle=idle)) for idle in (20, 0, 0)]
    ratio("20,000 pods, first rows", 0.05, "s", pairs, lambda each: each.first_rows, "k9s")
    ratio("20,000 pods, peak memory", 0.12, "MB", pairs, lambda each: each.peak_megabytes, "k9s")
    mine, theirs = (each.idle_share for each in pairs[0])
    row("20,000 pods, idle", f"{mine:.2%} of a core", f"{theirs:.0%} (k9s)", "over 20 s", "under 1%", mine < 0.01)
    for work, ours in (("window", lambda: window("-A").all_rows), ("`get pods -A`", lambda: measure(CLI, "get", "pods", "-A").seconds)):
        compare(f"20,000 pods, all rows, {work}", 0.4, ours, lambda: measure("kubectl", "get", "pods", "-A").seconds, 3)


def changing_pods() -> None:
    crowd.fill(20_000)
    with crowd.changing(20_000, 200) as times:
        figures = in_window("consolebench", "churn")
    row(f"20,000 pods, {len(times) / (times[-1] - times[0]):.0f} changes a second, filtering and sorting",
        f"busy for at most {figures['busy'] * 1000:.0f} ms", "", f"{figures['stall'] * 1000:.0f} ms with waiting for a core",
        "at most 50 ms", figures["busy"] <= 0.05)


# The last two leave their pods in the lab.
BENCHMARKS = (usage_columns, six_pods, long_log, recorded_rows, many_pods, changing_pods)
