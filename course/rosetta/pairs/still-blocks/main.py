"""`async def` around a blocking call changes how you call it, not what it does.

While it blocks, so does the loop, and no other task can ring the bell.
"""

import asyncio
import threading


def listen(bell: threading.Event, patience: float) -> str:
    return "heard the bell" if bell.wait(patience) else "gave up"


async def wrapped(bell: threading.Event) -> str:
    return listen(bell, 0.05)


async def ring(bell: threading.Event) -> None:
    bell.set()


async def main() -> None:
    bell = threading.Event()
    result, _ = await asyncio.gather(wrapped(bell), ring(bell))
    print(f"wrapped in async: {result}")

    bell = threading.Event()
    result, _ = await asyncio.gather(asyncio.to_thread(listen, bell, 3600), ring(bell))
    print(f"on a thread: {result}")


asyncio.run(main())
