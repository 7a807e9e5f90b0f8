"""A coroutine is a paused frame: `send(None)` runs it to the next pause, or its end."""

import asyncio
from collections.abc import Callable


async def double(n: int) -> int:
    await asyncio.sleep(0)
    return n * 2


class Double:
    def __init__(self, n: int) -> None:
        self.n, self.state = n, "start"

    def send(self, _: None) -> None:
        if self.state == "start":
            self.state = "paused"
        else:
            raise StopIteration(self.n * 2)


def drive(name: str, send: Callable[[None], object]) -> None:
    try:
        while True:
            send(None)
            print(f"{name}: pending")
    except StopIteration as stop:
        print(f"{name}: ready with {stop.value}")


drive("compiled", double(21).send)
drive("by hand", Double(21).send)
