"""Starts the real window, or k9s, and watches from outside for what a user would see."""
import fcntl
import mmap
import os
import pathlib
import pty
import struct
import subprocess
import sys
import termios
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass

from harness import ROOT

WIDTH, HEIGHT = 1440, 900
# As the frame buffer stores the light theme's colours: the dot of what is well, and the ground of a waiting pod's pill.
GREEN, AMBER = bytes.fromhex("4a7917"), bytes.fromhex("dbf0fc")
FIRST_ROW = range(90, 132, 4), range(240, 900)  # Lines and columns, under a bar of one line or two.
RAIL_DOTS = range(85, 240, 28), range(16, 34)


@dataclass
class Sighting:
    first_rows: float
    all_rows: float
    peak_megabytes: float
    idle_share: float


def seconds_until(start: float, condition: Callable[[], bool]) -> float:
    while not condition():
        if time.monotonic() > start + 300:
            sys.exit("the rows did not appear")
        time.sleep(0.002 + (time.monotonic() - start) / 200)
    return time.monotonic() - start


def conclude(process: "subprocess.Popen[bytes]", first_rows: float, all_rows: float, idle: float) -> Sighting:
    def processor_seconds() -> float:
        fields = pathlib.Path(f"/proc/{process.pid}/stat").read_text().rsplit(")", 1)[1].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    time.sleep(1 + idle / 10)
    before = processor_seconds()
    time.sleep(idle)
    share = (processor_seconds() - before) / (idle or 1)
    peak = int(pathlib.Path(f"/proc/{process.pid}/status").read_text().split("VmHWM:")[1].split()[0])
    process.kill()
    process.wait()
    return Sighting(first_rows, all_rows, peak * 1024 / 1e6, share)


def window(*arguments: str, idle: float = 0, sign: tuple[bytes, range, range] | None = None) -> Sighting:
    """Rows are there once the first has its status dot or pill, and all are once the context's dot in the rail is green.

    For another view than a table, `sign` is the colour that says it is complete, and the lines and columns to look in.
    """
    command = ["Xvfb", "-displayfd", "1", "-fbdir", ".", "-noreset", "-screen", "0", f"{WIDTH}x{HEIGHT}x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            assert server.stdout
            display = ":" + server.stdout.readline().strip()
            with open("Xvfb_screen0", "rb") as file:
                screen = mmap.mmap(file.fileno(), 0, prot=mmap.PROT_READ)

            def shows(colour: bytes, lines: range, columns: range) -> bool:
                starts = (len(screen) - (HEIGHT - line) * WIDTH * 4 for line in lines)
                return any(screen.find(colour, at + columns.start * 4, at + columns.stop * 4) >= 0 for at in starts)

            _, terminal = pty.openpty()  # Without one, it would first ask the login shell for its variables.
            start = time.monotonic()
            process = subprocess.Popen([str(ROOT / "build/bin/podhatch"), *arguments], stdin=terminal,
                                       stderr=subprocess.DEVNULL, env=os.environ | {"DISPLAY": display})
            if sign:
                wanted = sign
                complete = seconds_until(start, lambda: shows(*wanted))
                return conclude(process, complete, complete, idle)
            first = seconds_until(start, lambda: any(shows(each, *FIRST_ROW) for each in (GREEN, AMBER)))
            return conclude(process, first, seconds_until(start, lambda: shows(GREEN, *RAIL_DOTS)), idle)
        finally:
            server.terminate()


def k9s(*arguments: str, idle: float = 0) -> Sighting:
    """Its rows count as shown once it has written them; no terminal has to draw them."""
    ours, its = pty.openpty()
    fcntl.ioctl(its, termios.TIOCSWINSZ, struct.pack("4H", 45, 180, 0, 0))
    folders = {f"XDG_{kind}_HOME": os.path.abspath("k9s") for kind in ("CONFIG", "DATA", "STATE", "CACHE")}
    seen = threading.Event()

    def read() -> None:
        tail = b""
        try:
            while b"Pending" not in (tail := tail[-10:] + os.read(ours, 65536)):
                pass
            seen.set()
            while os.read(ours, 65536):
                pass
        except OSError:
            os.close(ours)

    start = time.monotonic()
    process = subprocess.Popen(["setsid", "--ctty", "k9s", "--splashless", "--command", "pods", *arguments], stdin=its,
                               stdout=its, stderr=its, env=os.environ | folders | {"TERM": "xterm-256color"})
    os.close(its)
    threading.Thread(target=read, daemon=True).start()
    seconds = seconds_until(start, seen.is_set)
    return conclude(process, seconds, seconds, idle)
