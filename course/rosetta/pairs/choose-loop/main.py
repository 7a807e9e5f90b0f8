"""uvloop (not on Windows) swaps in a faster loop. Every task stays on one thread."""

import asyncio
import threading

import uvloop


async def which_thread() -> int:
    return threading.get_ident()


async def main(name: str) -> None:
    if await asyncio.create_task(which_thread()) == threading.get_ident():
        print(f"{name}: the task ran on main's thread")
    else:
        print(f"{name}: the task ran on a worker thread")


asyncio.run(main("asyncio"))
uvloop.run(main("uvloop"))
