"""`asyncio.timeout` raises inside the block, whose cleanup can still await."""

import asyncio


async def main() -> None:
    steps = []
    try:
        async with asyncio.timeout(0.01):
            try:
                steps.append("began")
                await asyncio.Event().wait()
            finally:
                await asyncio.sleep(0)
                steps.append("said goodbye")
    except TimeoutError:
        steps.append("timed out")
    print(", ".join(steps))


asyncio.run(main())
