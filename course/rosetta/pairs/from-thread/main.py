"""Little in asyncio is thread-safe: another thread must go through these two calls."""

import asyncio


async def double(n: int) -> int:
    await asyncio.sleep(0.01)
    return n * 2


def worker(loop: asyncio.AbstractEventLoop, inbox: asyncio.Queue[str]) -> int:
    loop.call_soon_threadsafe(inbox.put_nowait, "hello from a thread")
    return asyncio.run_coroutine_threadsafe(double(21), loop).result()


async def main() -> None:
    inbox: asyncio.Queue[str] = asyncio.Queue()
    loop = asyncio.get_running_loop()
    thread = loop.run_in_executor(None, worker, loop, inbox)
    print(f"the loop got: {await inbox.get()}")
    print(f"the thread got: {await thread}")


asyncio.run(main())
