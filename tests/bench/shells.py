"""Lasting shells, beside `kubectl exec` and beside the same shell without the agent."""
import contextlib
import os
import pty
import random
import statistics
import subprocess
import threading
import time
from collections.abc import Iterator

from harness import CLI, Environment, bad_link, compare, in_window, row, shell

LASTING = (CLI, "--context=hidden", "shell", "gnu", "-c", "main", "--agent=on")
KUBECTL = ("kubectl", "--context=hidden", "exec", "-it", "gnu", "--", "bash")
FAR = "--delay-ms=25"
PORT = 3228


def read_until(descriptor: int, wanted: bytes) -> None:
    seen = b""
    while wanted not in seen:
        piece = os.read(descriptor, 65536)
        if not piece:
            raise EOFError(seen)
        seen += piece


def time_to_prompt(command: tuple[str, ...], environment: Environment) -> float:
    ours, theirs = pty.openpty()
    start = time.monotonic()
    with subprocess.Popen(command, env=os.environ | environment, stdin=theirs, stdout=theirs, stderr=theirs):
        read_until(ours, b"# ")
        seconds = time.monotonic() - start
        os.write(ours, b"exit\r")
    os.close(ours)
    os.close(theirs)
    return seconds


@contextlib.contextmanager
def piped_shell(environment: Environment, *flags: str) -> Iterator[tuple[int, int]]:
    """Yields the input and the output of a lasting shell at its prompt. Its log is in the file "log"."""
    with open("log", "w") as log, subprocess.Popen(LASTING + flags, env=os.environ | environment, stdin=subprocess.PIPE,
                                                   stdout=subprocess.PIPE, stderr=log) as process:
        assert process.stdin and process.stdout
        try:
            read_until(process.stdout.fileno(), b"# ")
            yield process.stdin.fileno(), process.stdout.fileno()
        finally:
            process.terminate()


def random_cuts() -> None:
    """Numbered lines go in, are stored in the container, and come out again."""
    def cuts() -> int:
        with open("log") as log:
            return log.read().count("Attached to a lasting shell") - 1

    sent, received = bytearray(), bytearray()
    with contextlib.ExitStack() as link, piped_shell(link.enter_context(bad_link(port=PORT)), "-v=1") as (keys, output):
        link.close()  # The agent is larger than what gets through between two cuts, so it has gone in before them.
        link.enter_context(bad_link("--cut-after=160000", "--seed=16", port=PORT))

        def feed() -> None:
            for block in range(10**6):
                if block % 20 == 0 and cuts() >= 1000:
                    break
                lines = b"".join(b"%d\n" % number for number in range(block * 1000, block * 1000 + 1000))
                sent.extend(lines)
                os.write(keys, lines)
            sent.extend(b"end\n")
            os.write(keys, b"end\n")

        os.write(keys, b"stty raw -echo; printf '%s!' ready; tee /tmp/numbers\n")
        read_until(output, b"ready!")
        threading.Thread(target=feed, daemon=True).start()
        while not received.endswith(b"end\n") and (piece := os.read(output, 65536)):
            received.extend(piece)
        stored = shell("sleep 1; cat /tmp/numbers; rm /tmp/numbers", "gnu").encode()
        is_whole = sent == received == stored
        row(f"{cuts():,} random cuts, {len(sent) / 1e6:.0f} MB of numbered lines each way", "identical" if is_whole else "different",
            "", "input, file and output compared", "nothing lost or repeated", is_whole)


def link_returns() -> None:
    chance = random.Random(16)
    with contextlib.ExitStack() as link:
        proxy = link.enter_context(bad_link(FAR, port=PORT))
        with piped_shell(proxy) as (keys, output):
            def after_outage(seconds: float) -> float:
                link.close()
                time.sleep(seconds)
                os.write(keys, b"echo $((6 * 7))!\n")
                link.enter_context(bad_link(FAR, port=PORT))
                start = time.monotonic()
                read_until(output, b"42!")
                return time.monotonic() - start

            compare("From the link's return to a command's answer, 50 ms round trip", 1.5,
                    lambda: after_outage(chance.uniform(0.5, 3)), lambda: time_to_prompt(KUBECTL, proxy), 9)
            times = [after_outage(chance.uniform(20, 22)) for _ in range(3)]
            row("The same after 20 s, when attempts are rarest", f"{statistics.median(times):.2f} s", "",
                f"slowest of 3: {max(times):.2f} s", "under 2 s", max(times) < 2)


def cost_of_agent() -> None:
    for work, function, rounds in (("Key press to painted echo", "echo", 3), ("`seq 1 2000000` shown in the window", "flood", 5)):
        compare(f"{work}, with the agent and without", 1.1,
                lambda: in_window("terminalbench", function, {"PODHATCH_BENCH_AGENT": "1"})["seconds"],
                lambda: in_window("terminalbench", function)["seconds"], rounds)


def first_shell() -> None:
    with bad_link("--mbit=20", FAR) as link:
        def with_upload() -> float:
            assert not shell("ls -A /tmp | grep podhatch || true", "gnu")
            return time_to_prompt(LASTING, link)

        compare("The first shell, with the agent's upload, at 20 Mbit", 2, with_upload, lambda: time_to_prompt(KUBECTL, link), 9)


BENCHMARKS = (random_cuts, link_returns, cost_of_agent, first_shell)
