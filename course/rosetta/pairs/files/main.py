"""aiofiles runs each call on a thread, and `async with` awaits the flush and close."""

import asyncio
from pathlib import Path

import aiofiles
from aiofiles.tempfile import TemporaryDirectory


async def main() -> None:
    async with TemporaryDirectory() as folder:
        path = Path(folder, "notes.txt")
        async with aiofiles.open(path, "w") as file:
            await file.write("first line\nsecond line\n")

        async with aiofiles.open(path) as file:
            async for line in file:
                print("read:", line.removesuffix("\n"))


asyncio.run(main())
