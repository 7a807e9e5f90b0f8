"""`gather` makes a task of each coroutine, and the loop runs ready tasks in order."""

import asyncio
import threading


async def hello(n: int) -> None:
    print(f"hello {n}")
    await asyncio.sleep(0)
    here = threading.current_thread() is threading.main_thread()
    print(f"hello again {n}, on {'the main' if here else 'another'} thread")


async def main() -> None:
    await asyncio.gather(hello(1), hello(2), hello(3))


asyncio.run(main())
