"""Runs a twin, and notes each callback that asyncio makes to its protocol.

Usage: observe.py TWIN NOTES URL
"""

import runpy
import sys
from collections.abc import Callable
from typing import Any

CALLBACKS = ["connection_made", "data_received", "eof_received", "connection_lost"]


def noted(name: str, callback: Callable[..., Any], notes: str) -> Callable[..., Any]:
    def wrapper(self: object, *args: object) -> Any:
        failed = name == "connection_lost" and args[0] is not None
        with open(notes, "a") as file:
            print(name + (" with an error" if failed else ""), file=file)
        return callback(self, *args)

    return wrapper


def main() -> None:
    _, path, notes, url = sys.argv
    twin = runpy.run_path(path)
    if protocol := twin.get("ClientProtocol"):
        for name in CALLBACKS:
            setattr(protocol, name, noted(name, getattr(protocol, name), notes))
    sys.argv = [path, url]
    twin["main"]()


if __name__ == "__main__":
    main()
