"""httpx's `get` returns once the whole body is in, so a body cut short fails there."""

import asyncio
import sys

import httpx


async def main(url: str) -> None:
    async with httpx.AsyncClient(base_url=url, trust_env=False) as client:
        for path in ["/", "/missing", "/truncated"]:
            try:
                response = (await client.get(path)).raise_for_status()
                print(f"{path}: {response.status_code} {response.text}")
            except httpx.HTTPStatusError as error:
                print(f"{path}: refused with {error.response.status_code}")
            except httpx.TransportError:
                print(f"{path}: the request failed")


if len(sys.argv) != 2:
    sys.exit("Start `cargo run -p test-server`, then pass the URL that it prints.")
asyncio.run(main(sys.argv[1]))
