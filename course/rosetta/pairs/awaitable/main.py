"""A coroutine can be awaited once. Python finds the second await at run time."""

import asyncio
from collections.abc import Generator
from typing import Any


async def brew(drink: str) -> str:
    return f"a cup of {drink}"


class Order:
    def __init__(self, drink: str) -> None:
        self.drink = drink

    def __await__(self) -> Generator[Any, None, str]:
        return (yield from brew(self.drink).__await__())


async def main() -> None:
    print(await Order("coffee"))
    tea = brew("tea")
    print(await tea)
    try:
        await tea
    except RuntimeError:
        print("RuntimeError: already awaited")


asyncio.run(main())
