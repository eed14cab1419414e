"""Copies, beside `kubectl cp`. Podhatch verifies every one."""
import contextlib
import json
import os
import pathlib
import random
import statistics
from collections.abc import Callable, Iterator

from harness import CLI, Environment, Run, bad_link, compare, in_window, measure, ratio_row, row, shell

SLOW = ("--mbit=20", "--delay-ms=25")
PODS = ("gnu", "busybox")


def copy(program: str, source: str, destination: str, link: Environment | None = None, may_fail: bool = False, agent: bool = False) -> Run:
    """Copies to a name that is free."""
    pod, _, path = destination.rpartition(":")
    shell(f"rm -rf {path}", pod)
    os.sync()
    return measure(program, "cp", *(["--agent=on"] if agent else []), source, destination, environment=link, may_fail=may_fail)


def compare_copies(work: str, target: float, source: str, destination: str, rounds: int, link: Environment | None = None,
                   agent: bool = False) -> None:
    def kubectl() -> float:
        """It loses the end of a download now and then, even on a fast link. Only a run that worked counts."""
        runs = (copy("kubectl", source, destination, link, may_fail=True) for _ in range(10))
        return next(run.seconds for run in runs if run.succeeded)

    compare(work + (", with the agent" if agent else ""), target, lambda: copy(CLI, source, destination, link, agent=agent).seconds, kubectl, rounds)


def log_lines(seed: int) -> Callable[[], str]:
    chance = random.Random(seed)
    paths = [f"/api/v1/{kind}" for kind in ("orders", "users", "carts", "items", "search", "payments")]
    clock = 0.0

    def line() -> str:
        nonlocal clock
        clock += chance.expovariate(50)
        return (f"2026-03-14T{int(clock // 3600) % 24:02}:{int(clock // 60) % 60:02}:{clock % 60:06.3f}Z "
                f"{chance.choices(('INFO', 'WARN', 'ERROR'), (95, 4, 1))[0]} [worker-{chance.randrange(16)}] http.access "
                f"method={chance.choice(('GET', 'GET', 'POST'))} path={chance.choice(paths)}/{chance.randrange(100_000)} "
                f"status={chance.choices((200, 404, 500), (95, 4, 1))[0]} duration={chance.randrange(400)}ms "
                f"client=10.2.{chance.randrange(4)}.{chance.randrange(256)} request={chance.getrandbits(32):08x}\n")
    return line


def make_tree() -> list[pathlib.Path]:
    """100 folders of 100 text files, of 2 kB on average."""
    line, chance = log_lines(2), random.Random(3)
    files = [pathlib.Path(f"tree/d{number // 100}/f{number}.txt") for number in range(10_000)]
    for file in files:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text("".join(line() for _ in range(chance.randrange(1, 27))))
    return files


def slow_link() -> None:
    shell("head -c 40000000 /dev/urandom >40mb")
    copy(CLI, "40mb", "gnu:/tmp/40mb")
    wanted = shell("md5sum <40mb")
    for name, faults in (("", SLOW), (", cut every 9 MB", (*SLOW, "--cut-after=9000000"))):
        for way, source, destination in (("down", "gnu:/tmp/40mb", "back"), ("up", "40mb", "gnu:/tmp/back")):
            pod, _, path = destination.rpartition(":")

            def is_whole(run: Run) -> bool:
                return run.succeeded and shell(f"md5sum <{path}", pod) == wanted

            with bad_link(*faults) as link:
                ours = [(run.seconds, is_whole(run)) for run in (copy(CLI, source, destination, link, True) for _ in range(10))]
                theirs = sum(is_whole(copy("kubectl", source, destination, link, True)) for _ in range(2))
            whole = sum(is_good for _, is_good in ours)
            share = 40e6 * 8 / 20e6 / max(seconds for seconds, _ in ours)
            row(f"40 MB {way} at 20 Mbit{name}", f"{whole} of 10 whole", f"{theirs} of 2 whole", f"{share:.0%} of the bandwidth",
                "10 of 10" + ("" if name else ", 85%"), whole == 10 and (bool(name) or share >= 0.85))


def large_file() -> None:
    shell("head -c 512M /dev/urandom >large")
    for pod in PODS:
        compare_copies(f"512 MiB up, {pod}", 1.15, "large", f"{pod}:/tmp/large", 5)
        compare_copies(f"512 MiB down, {pod}", 1.0, f"{pod}:/tmp/large", "back", 5)
        shell("rm /tmp/large", pod)


def large_file_with_agent() -> None:
    shell("head -c 512M /dev/urandom >large")
    for pod in PODS:
        compare_copies(f"512 MiB up, {pod}", 1.0, "large", f"{pod}:/tmp/large", 5, agent=True)
        compare_copies(f"512 MiB down, {pod}", 0.9, f"{pod}:/tmp/large", "back", 5, agent=True)
        shell("rm /tmp/large", pod)


def log_text() -> None:
    line = log_lines(1)
    with open("log", "w") as log:
        while log.tell() < 100_000_000:
            log.write("".join(line() for _ in range(1000)))
    with bad_link(*SLOW) as link:
        theirs = copy("kubectl", "log", "gnu:/tmp/log", link).seconds
        # kubectl cannot finish a download on this link, so its upload is the peer of both directions.
        for work, target, source, destination, agent in (("up at 20 Mbit", 0.25, "log", "gnu:/tmp/log", False),
                                                         ("up at 20 Mbit, with the agent", 0.15, "log", "gnu:/tmp/log", True),
                                                         ("down at 20 Mbit, with the agent", 0.15, "gnu:/tmp/log", "back", True)):
            ratio_row(f"100 MB of log text {work}", copy(CLI, source, destination, link, agent=agent).seconds, theirs, target)


def small_files() -> None:
    make_tree()
    for pod in PODS:
        compare_copies(f"10,000 small files up, {pod}", 1.25, "tree", f"{pod}:/tmp/tree", 5)
        compare_copies(f"10,000 small files down, {pod}", 1.25, f"{pod}:/tmp/tree", "back", 5)


def small_files_with_agent() -> None:
    make_tree()
    for pod in PODS:
        compare_copies(f"10,000 small files up, {pod}", 1.25, "tree", f"{pod}:/tmp/tree", 5, agent=True)
        compare_copies(f"10,000 small files down, {pod}", 0.6, f"{pod}:/tmp/tree", "back", 5, agent=True)


@contextlib.contextmanager
def pod_with_rsync() -> Iterator[str]:
    name = "rsync"
    spec = {"nodeName": "lab", "terminationGracePeriodSeconds": 0, "containers": [{"name": "main", "image": "lab.test/rsync:latest", "imagePullPolicy": "Never"}]}
    pathlib.Path("pod.json").write_text(json.dumps({"apiVersion": "v1", "kind": "Pod", "metadata": {"name": name}, "spec": spec}))
    shell("kubectl create -f pod.json")
    try:
        shell(f"kubectl wait --for=condition=Ready --timeout=120s pod/{name}")
        yield name
    finally:
        shell(f"kubectl delete pod {name}")


def delta() -> None:
    shell("head -c 256M /dev/urandom >old; { head -c 40M old; printf inserted; tail -c +$((40 * 1048576 + 1)) old; } >new\n"
          "head -c 1M /dev/urandom | dd of=new bs=1M seek=150 conv=notrunc iflag=fullblock status=none")
    pathlib.Path("through-kubectl").write_text('pod=$1; shift; exec kubectl exec -i "$pod" -- "$@"')
    wanted = shell("md5sum <new")
    with pod_with_rsync() as pod, bad_link(*SLOW) as link:
        for name in ("old", "new"):
            copy(CLI, name, f"{pod}:/tmp/{name}")
        for way, source, destination, old in (("up", "new", f"{pod}:/tmp/copy", "/tmp/old"), ("down", f"{pod}:/tmp/new", "copy", "old")):
            where, _, path = destination.rpartition(":")

            def update(*command: str) -> float:
                shell(f"cp {old} {path}", where)
                os.sync()
                seconds = measure(*command, source, destination, environment=link).seconds
                assert shell(f"md5sum <{path}", where) == wanted
                return seconds

            times = [(update(CLI, "cp", "--agent=on"), update("rsync", "--ignore-times", "--blocking-io", "--rsh=sh through-kubectl")) for _ in range(5)]
            ours, rsync = (statistics.median(each) for each in zip(*times))
            work = f"256 MiB {way} at 20 Mbit, with 1 MiB changed and 8 bytes inserted"
            ratio_row(work, ours, copy(CLI, source, destination, link, agent=True).seconds, 0.08, "whole")
            ratio_row(work, ours, rsync, 1.5, "rsync")


def sync() -> None:
    files, line, chance = make_tree(), log_lines(4), random.Random(5)
    copy(CLI, "tree", "gnu:/tmp/synced")

    def change_and_sync() -> float:
        for file in chance.sample(files, 100):
            file.write_text(file.read_text() + line())
        return measure(CLI, "sync", "tree", "gnu:/tmp/synced", environment=link).seconds

    with bad_link(*SLOW) as link:
        compare("Sync with 1% changed at 20 Mbit", 0.2, change_and_sync, lambda: copy("kubectl", "tree", "gnu:/tmp/fresh", link).seconds, 3)


def memory() -> None:
    shell("head -c 50000000 /dev/urandom >small; for _ in $(seq 108); do cat small; done | head -c 5G >huge")
    for way, source, destination in (("up", "{}", "gnu:/tmp/{}"), ("down", "gnu:/tmp/{}", "back")):
        small, huge = (copy(CLI, source.format(name), destination.format(name)).peak_megabytes for name in ("small", "huge"))
        row(f"Peak memory, 5 GiB {way}", f"{huge:.0f} MB", f"{small:.0f} MB for 50 MB", f"{huge - small:+.0f} MB", "at most +30", huge - small <= 30)
    shell("cmp huge back")
    shell("rm /tmp/huge", "gnu")


def listing() -> None:
    for pod in PODS:
        figures = in_window("filesbench", f"listing:{pod}")
        row(f"50,000 entries shown, {pod}", f"{figures['seconds']:.2f} s", "", f"longest stall {figures['stall'] * 1000:.0f} ms",
            "under 2 s, 100 ms", figures["seconds"] < 2 and figures["stall"] < 0.1)


BENCHMARKS = (slow_link, large_file, large_file_with_agent, log_text, small_files, small_files_with_agent, delta, sync, memory, listing)
