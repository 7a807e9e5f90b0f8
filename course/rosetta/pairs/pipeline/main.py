"""Each stage is a generator that pulls from the one before, a line at a time."""

import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TextIO


def follow(log: TextIO) -> Iterator[str]:
    line = ""
    while True:
        line += log.readline()
        if line.endswith("\n"):
            yield line.removesuffix("\n")
            line = ""
        else:
            time.sleep(0.1)  # The end of the file, for now.


def grep(pattern: str, lines: Iterator[str]) -> Iterator[str]:
    for line in lines:
        print(f"grep sees: {line}")
        if pattern in line:
            yield line


with TemporaryDirectory() as folder:
    path = Path(folder, "log")
    with path.open("w") as writer, path.open() as log:
        errors = grep("error", follow(log))
        print("the pipeline is built, and has read nothing")
        for text in ["ok\nerror: disk\n", "ok\nerror: fan\nnever read\n"]:
            writer.write(text)
            writer.flush()
            print(f"found: {next(errors)}")
