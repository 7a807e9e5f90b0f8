"""`wait_for` cancels what it waits for when time runs out, even if that is a task."""

import asyncio


async def job(gate: asyncio.Event) -> str:
    await gate.wait()
    return "finished"


async def main() -> None:
    gate = asyncio.Event()
    try:
        await asyncio.wait_for(job(gate), timeout=0.01)
    except TimeoutError:
        print("the coroutine timed out")

    task = asyncio.create_task(job(gate))
    try:
        await asyncio.wait_for(task, timeout=0.01)
    except TimeoutError:
        print("the task timed out")

    gate.set()
    try:
        print(f"the task survived, and {await task}")
    except asyncio.CancelledError:
        print("the task was cancelled")


asyncio.run(main())
