"""What every benchmark needs: the two programs, a bad link, and a way to time and report."""
import contextlib
import os
import pathlib
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass

ROOT = pathlib.Path(__file__).resolve().parents[2]
CLI = str(ROOT / "build/bin/podhatch-cli")
Environment = dict[str, str]


@dataclass
class Run:
    seconds: float
    succeeded: bool
    peak_megabytes: float


def measure(*command: str, environment: Environment | None = None, may_fail: bool = False) -> Run:
    start = time.monotonic()
    process = subprocess.Popen(command, env=os.environ | (environment or {}), stdin=subprocess.DEVNULL,
                               stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL if may_fail else None)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = status
    if status != 0 and not may_fail:
        sys.exit(f"failed: {' '.join(command)}")
    return Run(time.monotonic() - start, status == 0, usage.ru_maxrss * 1024 / 1e6)


def shell(script: str, pod: str = "") -> str:
    command = (["kubectl", "exec", pod, "--"] if pod else []) + ["sh", "-ec", script]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


@contextlib.contextmanager
def bad_link(*faults: str, port: int = 0) -> Iterator[Environment]:
    """Yields the variables that send both programs through Squid behind such a link."""
    command = [sys.executable, str(ROOT / "tests/lab/badlink.py"), str(port), "3128", "--lifetime=7200", *faults]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as link:
        try:
            assert link.stdout
            yield {"HTTPS_PROXY": f"http://demo:demo@127.0.0.1:{link.stdout.readline().split()[-1]}"}
        finally:
            link.kill()


def in_window(suite: str, function: str, environment: Environment | None = None) -> dict[str, float]:
    """Runs a measurement from tests/gui in a real window, and returns the figures that it prints."""
    command = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1440x900x24 -noreset",
               str(ROOT / "build/bin/podhatch-gui-tests"), suite, function]
    output = subprocess.run(command, env=os.environ | (environment or {}), check=True, capture_output=True, text=True).stdout
    return {words[1]: float(words[2]) for words in map(str.split, output.splitlines()) if words[:1] == ["FIGURE"]}


def row(work: str, ours: str, peer: str, result: str, target: str, is_met: bool) -> None:
    print(f"| {work} | {ours} | {peer} | {result} | {target} | {'yes' if is_met else '**no**'} |", flush=True)


def ratio_row(work: str, mine: float, theirs: float, target: float, peer: str = "") -> None:
    row(work, f"{mine:.3g} s", f"{theirs:.3g} s" + (f" ({peer})" if peer else ""), f"{mine / theirs:.2f} times", f"at most {target}", mine / theirs <= target)


def compare(work: str, target: float, ours: Callable[[], float], peer: Callable[[], float], rounds: int) -> None:
    """Takes turns, so that drift hits both alike, and compares the medians."""
    times = [(ours(), peer()) for _ in range(rounds)]
    mine, theirs = (statistics.median(each) for each in zip(*times))
    ratio_row(work, mine, theirs, target)
