"""When main returns, `asyncio.run` cancels the other tasks and lets them unwind.

A job on a thread cannot be cancelled once it has begun, so `run` waits for that.
"""

import asyncio
import time
from queue import Queue

news: Queue[str] = Queue()


def blocking_job() -> None:
    news.put("has begun")
    time.sleep(0.1)
    news.put("has finished")


async def job(name: str, delay: float) -> None:
    try:
        await asyncio.sleep(delay)
        print(f"{name} fires")
    finally:
        print(f"{name} is gone")


async def main() -> None:
    asyncio.get_running_loop().run_in_executor(None, blocking_job)
    print("the blocking job", await asyncio.to_thread(news.get))
    _forgotten = asyncio.create_task(job("the forgotten job", 3600))
    await asyncio.create_task(job("the awaited job", 0.01))
    print("main returns")


asyncio.run(main())
print("the loop is gone, and the blocking job", news.get_nowait())
