"""One run of a step's twin. Prints its CPU seconds and the bytes that it received.

Usage: twins.py asyncio|uvloop STEP PORT PATH COUNT AT_ONCE
"""

import asyncio
import runpy
import sys
import time
from pathlib import Path
from typing import Any

HOST = "127.0.0.1"


class Counter:
    total = 0

    def write(self, data: bytes) -> None:
        self.total += len(data)

    def flush(self) -> None:
        pass


async def share(
    twin: dict[str, Any], step: str, port: int, path: str, count: int
) -> int:
    loop = asyncio.get_running_loop()
    session: Any = None if step == "v1" else twin["ClientSession"](HOST, port)
    out = Counter()
    for _ in range(count):
        if step == "v1":
            stop = loop.create_future()
            protocol = twin["ClientProtocol"](HOST, port, path, out, stop)
            await loop.create_connection(lambda: protocol, HOST, port)  # noqa: B023
            await stop
        elif step == "v2":
            stop = loop.create_future()
            await session.get(path, out, stop)
            await stop
        elif step == "v3":
            await session.get(path, out)
        else:
            async with session.get(path) as reader:
                out.write(
                    await (reader.read() if step == "v6" else reader.read_to_end())
                )
    return out.total


async def run(step: str, port: int, path: str, count: int, at_once: int) -> None:
    twin = runpy.run_path(str(Path(__file__).parents[2] / step / "twin.py"))
    shares = [
        share(twin, step[:2], port, path, count // at_once) for _ in range(at_once)
    ]
    start = time.process_time()
    totals = await asyncio.gather(*shares)
    print(time.process_time() - start, sum(totals))


def main() -> None:
    loop, step, port, path, count, at_once = sys.argv[1:]
    work = run(step, int(port), path, int(count), int(at_once))
    if loop == "uvloop":
        import uvloop

        uvloop.run(work)
    else:
        asyncio.run(work)


if __name__ == "__main__":
    main()
