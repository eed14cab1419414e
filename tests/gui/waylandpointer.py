#!/usr/bin/env python3
"""A mouse for a headless wlroots compositor: waylandpointer.py SOCKET WIDTH HEIGHT.

It reads lines of "move X Y", "press" and "release". It prints a line at the start, and whenever the compositor has taken one.
"""
import itertools
import socket
import struct
import sys
import time

DISPLAY, REGISTRY = 1, 2
MANAGER = b"zwlr_virtual_pointer_manager_v1\0"  # Its length is a multiple of four, so it needs no padding.
LEFT_BUTTON = 0x110
ids = itertools.count(REGISTRY + 1)
link = socket.socket(socket.AF_UNIX)
link.connect(sys.argv[1])
events = link.makefile("rb")


def words(*values: int) -> bytes:
    return struct.pack(f"{len(values)}I", *values)


def request(target: int, opcode: int, body: bytes = b"") -> None:
    link.sendall(words(target, (8 + len(body)) << 16 | opcode) + body)


def round_trip() -> list[bytes]:
    """Returns the events that came before the answer."""
    callback = next(ids)
    request(DISPLAY, 0, words(callback))
    bodies: list[bytes] = []
    while True:
        source, header = struct.unpack("2I", events.read(8))
        bodies.append(events.read((header >> 16) - 8))
        if source == callback:
            return bodies


request(DISPLAY, 1, words(REGISTRY))
name = next(body[:4] for body in round_trip() if body[8:].startswith(MANAGER))
manager, pointer = next(ids), next(ids)
request(REGISTRY, 0, name + words(len(MANAGER)) + MANAGER + words(1, manager))
request(manager, 0, words(0, pointer))
round_trip()
print(flush=True)
for line in sys.stdin:
    verb, *place = line.split()
    now = int(time.monotonic() * 1000) & 0xFFFFFFFF
    if verb == "move":
        request(pointer, 1, words(now, *map(int, place + sys.argv[2:4])))
    else:
        request(pointer, 2, words(now, LEFT_BUTTON, int(verb == "press")))
    request(pointer, 4)
    round_trip()
    print(flush=True)
