"""REPORT PODHATCH --shell|--logs POD: starts the window, reads its tool as a screen reader does, and writes REPORT as JSON."""

import json
import re
import subprocess
import sys
import time
from pathlib import Path
from typing import Any, Callable

import pyatspi  # type: ignore
from gi.repository import GLib  # type: ignore

LINE = re.compile(r"line-\d+ of text")


def wait_for(what: str, look: Callable[[], Any]) -> Any:
    deadline = time.monotonic() + 30
    while time.monotonic() < deadline:
        while GLib.MainContext.default().iteration(False):
            pass
        if found := look():
            return found
        time.sleep(0.02)
    sys.exit(f"{what} did not come")


def find(node: Any, name: str) -> list[Any]:
    if node is None or node.getRoleName() in ("table", "tree", "tree table"):
        return []
    if node.getRoleName() in ("terminal", "text") and re.fullmatch(name, node.name):
        return [node]
    return [found for child in node for found in find(child, name)]


def is_still(text: Any) -> bool:
    before = text.getText(0, -1)
    time.sleep(0.3)
    return bool(text.getText(0, -1) == before)


def read(is_shell: bool) -> dict[str, Any]:
    events: list[tuple[str, str]] = []

    def note(event: Any) -> None:
        if event.source == view:
            events.append((str(event.type), str(event.any_data)))

    def heard(kind: str) -> list[str]:
        return [data for name, data in events if kind in name]

    name = "Terminal in .*" if is_shell else "Log"
    view = wait_for("The view", lambda: find(pyatspi.Registry.getDesktop(0), name))[0]
    text = view.queryText()
    wait_for("Its text", lambda: ("# " if is_shell else "line-") in text.getText(0, -1))
    pyatspi.Registry.registerEventListener(
        note, "object:text-changed", "object:text-caret-moved", "object:text-selection-changed"
    )
    began = time.monotonic()
    if is_shell:
        script = "for i in $(seq 100); do echo line-$i of text; sleep 0.01; done; echo over-$i\r"
        subprocess.run(["xdotool", "search", "--sync", "--onlyvisible", "--name", "Podhatch", "windowfocus"], check=True)
        wait_for("The focus", lambda: view.clearCache() or view.getState().contains(pyatspi.STATE_FOCUSED))
        subprocess.run(["xdotool", "type", "--delay", "4", script], check=True)
        wait_for("The output", lambda: any("over-100" in each for each in heard("insert")))
        wait_for("The prompt", lambda: text.getText(0, -1).endswith("# "))
    else:
        wait_for("New lines", lambda: len(heard("insert")) >= 10)
    spoken = [line for each in heard("insert") for line in LINE.findall(each)]
    report = {
        "role": view.getRoleName(),
        "insertions": len(heard("insert")),
        "seconds": time.monotonic() - began,
        "linesSpokenTwice": len(spoken) - len(set(spoken)),
    }

    if not is_shell:
        subprocess.run(["kubectl", "exec", sys.argv[4], "--", "touch", "/tmp/stop"], check=True)
        wait_for("The end of the log", lambda: is_still(text))
    start = text.getText(0, -1).index("line-", 1)
    x, y, _, height = text.getCharacterExtents(start + 2, pyatspi.DESKTOP_COORDS)
    report["pointFindsCharacter"] = text.getOffsetAtPoint(x + 1, y + height // 2, pyatspi.DESKTOP_COORDS) == start + 2
    report["textBeforeCaret"] = text.getText(0, text.caretOffset)
    report["line"] = text.getTextAtOffset(start + 2, pyatspi.TEXT_BOUNDARY_LINE_START)[0]
    text.addSelection(start, start + 4)
    wait_for("News of the selection", lambda: heard("selection"))
    report["selected"] = text.getText(*text.getSelection(0))
    report["caretEvents"] = len(heard("caret"))
    report["selectionEvents"] = len(heard("selection"))
    return report


def main() -> None:
    pyatspi.Registry.getDesktop(0)  # It starts the accessibility bus.
    with subprocess.Popen(sys.argv[2:]) as window:
        try:
            Path(sys.argv[1]).write_text(json.dumps(read(sys.argv[3] == "--shell")))
        finally:
            window.kill()


main()
