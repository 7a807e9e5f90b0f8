"""A done callback runs however the task ends: with a result, an error or a cancel."""

import asyncio
from collections.abc import Awaitable


async def job(work: Awaitable[None]) -> None:
    await work
    print("the code after the await ran")


def start(name: str, work: Awaitable[None]) -> asyncio.Task[None]:
    task = asyncio.create_task(job(work))
    task.add_done_callback(lambda _: print(f"{name}: done"))
    return task


async def main() -> None:
    await asyncio.wait([start("finished job", asyncio.sleep(0))])

    stuck = start("cancelled job", asyncio.Future())
    stuck.cancel()
    await asyncio.wait([stuck])


asyncio.run(main())
