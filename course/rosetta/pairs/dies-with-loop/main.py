"""When main returns, `asyncio.run` cancels the other tasks and lets them unwind.

A delayed job is never hurried: it waits in full, or it does not fire.
"""

import asyncio


async def job(name: str, delay: float) -> None:
    try:
        await asyncio.sleep(delay)
        print(f"{name} fires")
    finally:
        print(f"{name} is gone")


async def main() -> None:
    _forgotten = asyncio.create_task(job("the forgotten job", 3600))
    await asyncio.create_task(job("the awaited job", 0.01))
    print("main returns")


asyncio.run(main())
print("the loop is gone")
