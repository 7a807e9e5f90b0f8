"""Cancelling raises `CancelledError` in the task, which may catch it and await more."""

import asyncio


async def worker(started: asyncio.Event) -> None:
    print("working")
    started.set()
    try:
        await asyncio.Future()
    except asyncio.CancelledError:
        print("caught CancelledError")
        await asyncio.sleep(0.01)
        print("awaited a goodbye")
        raise


async def main() -> None:
    started = asyncio.Event()
    task = asyncio.create_task(worker(started))
    await started.wait()
    task.cancel()
    try:
        await task
    except asyncio.CancelledError:
        print("the task was cancelled")


asyncio.run(main())
