"""Filtering a log of JSON lines, beside jq."""
import json
import os
import pathlib
import statistics
import sys

from harness import in_window, measure, row, shell

POD = "json-lines"
# One line in 53 has the status 500. The same digits turn up in other fields, so that looking for them is not enough.
WRITER = r"""BEGIN {
    for (i = 0; i < lines; i++) {
        failed = i % 53 == 0
        printf "{\"time\":\"2025-03-01T10:%02d:%02d.%03dZ\",\"level\":\"%s\",\"msg\":\"request served\",", i / 60000 % 60, i / 1000 % 60, i % 1000, failed ? "error" : "info"
        printf "\"method\":\"GET\",\"path\":\"/api/v1/orders/%d\",\"status\":%d,\"duration_ms\":%d,", i, failed ? 500 : 200, i * 7 % 900
        printf "\"user\":{\"id\":%d,\"plan\":\"free\"}}\n", i * 31 % 5003
    }
}"""


def json_filter(lines: int = 1_000_000) -> None:
    container = {"name": "main", "image": "lab.test/busybox:latest", "imagePullPolicy": "Never",
                 "command": ["sh", "-c", f'awk -v lines={lines} "$0"; sleep 9999', WRITER]}
    pathlib.Path("pod.json").write_text(json.dumps({
        "apiVersion": "v1", "kind": "Pod", "metadata": {"name": POD},
        "spec": {"nodeName": "lab", "terminationGracePeriodSeconds": 0, "containers": [container]}}))
    shell("kubectl create -f pod.json")
    try:
        shell(f"""kubectl wait pod/{POD} --for condition=Ready
                  timeout 600 sh -c 'until kubectl logs {POD} --tail 1 | grep -q /{lines - 1}.,; do sleep 1; done'
                  kubectl logs {POD} >log.json""")
        os.environ |= {"PODHATCH_BENCH_POD": POD, "PODHATCH_BENCH_LINES": str(lines)}
        figures = in_window("consolebench", "jsonFilter")
    finally:
        shell(f"kubectl delete pod {POD}")

    query = "select(.status == 500)"
    if (expected := int(shell(f"jq -c '{query}' log.json | wc -l"))) != figures["matches"]:
        sys.exit(f"jq finds {expected} lines, and Podhatch {figures['matches']:.0f}")
    mine = figures["filter"]
    theirs = statistics.median(measure("jq", "-c", query, "log.json").seconds for _ in range(5))
    row(f"Filtering {lines:,} JSON lines by a field", f"{mine:.2f} s", f"{theirs:.2f} s (jq)", f"{mine / theirs:.2f} times",
        "at most 0.25", mine / theirs <= 0.25)
    row("Loading and filtering them", f"longest stall {figures['stall'] * 1000:.0f} ms", "",
        f"busy for at most {figures['busy'] * 1000:.0f} ms", "under 100 ms", figures["stall"] < 0.1)


BENCHMARKS = (json_filter,)
