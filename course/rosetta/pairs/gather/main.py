"""When one argument of `gather` fails, you get its error and the others run on."""

import asyncio


async def square(n: int) -> int:
    return n * n


async def fail() -> None:
    raise ValueError("no luck")


async def sibling(gate: asyncio.Event, finished: asyncio.Event) -> None:
    await gate.wait()
    print("the sibling ran on")
    finished.set()


async def main() -> None:
    # Separate arguments, hence the star. Results come in the order of the arguments.
    print(await asyncio.gather(*[square(n) for n in [1, 2, 3]]))

    gate, finished = asyncio.Event(), asyncio.Event()
    try:
        await asyncio.gather(sibling(gate, finished), fail())
    except ValueError as error:
        print(f"failed: {error}")
    gate.set()
    await finished.wait()


asyncio.run(main())
