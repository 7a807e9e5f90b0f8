"""`to_thread` takes context variables to the thread. `run_in_executor` does not."""

import asyncio
from contextvars import ContextVar

USER = ContextVar("USER", default="nobody")


def blocking() -> str:
    return USER.get()


async def main() -> None:
    USER.set("student-01")
    print(f"the task works for {USER.get()}")

    loop = asyncio.get_running_loop()
    print(f"run_in_executor works for {await loop.run_in_executor(None, blocking)}")
    print(f"to_thread works for {await asyncio.to_thread(blocking)}")


asyncio.run(main())
