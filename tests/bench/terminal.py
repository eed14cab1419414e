"""The terminal and exec, beside `kubectl exec`."""
import statistics

from harness import CLI, compare, in_window, measure, row


def flood() -> None:
    # kubectl gives a command a terminal only if it has one itself.
    discarded = ("script", "-qec", "kubectl exec -it gnu -- seq 1 2000000 >/dev/null", "/dev/null")
    compare("`seq 1 2000000` shown in the window", 1.5, lambda: in_window("terminalbench", "flood")["seconds"],
            lambda: measure(*discarded).seconds, 5)


def short_command() -> None:
    command = ("exec", "gnu", "--", "true")
    compare("`exec POD -- true`", 0.7, lambda: measure(CLI, *command).seconds, lambda: measure("kubectl", *command).seconds, 31)


def responsiveness() -> None:
    echo = in_window("terminalbench", "echo")["seconds"] * 1000
    row("Key press to painted echo", f"{echo:.1f} ms", "", "median of 200", "under 10 ms", echo < 10)
    times = [in_window("terminalbench", "interrupt")["seconds"] * 1000 for _ in range(5)]
    row("Ctrl-C during `yes`", f"{statistics.median(times):.0f} ms", "", f"slowest of 5: {max(times):.0f} ms", "within 300 ms", max(times) <= 300)
    megabytes = in_window("terminalbench", "scrollback")["megabytes"]
    row("10,000 full lines of 120 columns", f"{megabytes:.1f} MB", "", "heap, for a tab", "under 10 MB", megabytes < 10)


BENCHMARKS = (flood, short_command, responsiveness)
