"""A hundred tables, each a GM and six players in a fight of 20, on one process.

Run it with `python -m benchmarks.tables [COMMANDS_A_SECOND [SECONDS]]`. Commands go out on time
whether or not earlier ones have been answered, and each is timed from when it was due.
"""

import asyncio
import json
import random
import re
import sys
import time
from collections.abc import AsyncIterator
from dataclasses import dataclass, field
from html import unescape
from statistics import median
from urllib.parse import urlsplit

from benchmarks import rig
from benchmarks.fights import Fight, running_fight

TABLES, PATIENCE_SECONDS = 100, 60
NEXT_TURN = re.compile(r'id="next-turn"[^>]*hx-post="([^"]+)"')
Connection = tuple[asyncio.StreamReader, asyncio.StreamWriter]


async def request(url: str, line: str, headers: dict[str, str], status: int) -> Connection:
    address = urlsplit(url)
    reader, writer = await asyncio.open_connection(address.hostname, address.port)
    fields = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
    writer.write(f"{line} HTTP/1.1\r\nHost: {address.netloc}\r\n{fields}\r\n".encode())
    head = await reader.readuntil(b"\r\n\r\n")
    assert head.split()[1] == b"%d" % status, head
    return reader, writer


async def lines_of(reader: asyncio.StreamReader) -> AsyncIterator[bytes]:
    """The lines of a chunked response."""
    unfinished = b""
    while size := int(await reader.readline(), 16):
        *lines, unfinished = (unfinished + (await reader.readexactly(size + 2))[:-2]).split(b"\n")
        for line in lines:
            yield line


@dataclass
class Table:
    # A path and headers for each stream, the GM's first.
    seats: list[tuple[str, dict[str, str]]]
    next_turn: str = ""
    # A seat's number for each update that brought it a new turn.
    arrivals: asyncio.Queue[int] = field(default_factory=asyncio.Queue)
    in_use: asyncio.Lock = field(default_factory=asyncio.Lock)

    @classmethod
    def of(cls, fight: Fight) -> "Table":
        return cls([(fight.stream(one), rig.signed_in(one)) for one in (fight.gm, *fight.players)])

    async def follow(self, url: str, seat: int) -> None:
        path, headers = self.seats[seat]
        reader, _writer = await request(url, f"GET {path}", headers, 200)
        async for line in lines_of(reader):
            if line.startswith(b"data: {") and b'"fight-status":' in line:
                if seat == 0:
                    controls = json.loads(line.removeprefix(b"data: "))["fight-controls"]
                    self.next_turn = unescape(NEXT_TURN.findall(controls)[0])
                self.arrivals.put_nowait(seat)

    async def all_arrive(self) -> bool:
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                arrived = {await self.arrivals.get() for _ in self.seats}
        except TimeoutError:
            return False
        return len(arrived) == len(self.seats)

    async def end_turn(self, url: str, due: float) -> float | None:
        """The milliseconds until the last stream has the new turn, or None if one never does."""
        await asyncio.sleep(due - time.perf_counter())
        async with self.in_use:
            headers = rig.as_command(self.seats[0][1]) | {"Content-Length": "0"}
            answer = asyncio.create_task(request(url, f"POST {self.next_turn}", headers, 204))
            arrived, at = await self.all_arrive(), time.perf_counter()
            (await answer)[1].close()
        return (at - due) * 1000 if arrived else None


async def play(url: str, pid: int, tables: list[Table], rate: int, seconds: int) -> None:
    streams = []
    for table in tables:
        streams += [asyncio.create_task(table.follow(url, n)) for n in range(len(table.seats))]
        assert await table.all_arrive()
    chance, began, cpu = random.Random(1), time.perf_counter(), rig.cpu_seconds(pid)
    results = await asyncio.gather(
        *(chance.choice(tables).end_turn(url, began + n / rate) for n in range(rate * seconds))
    )
    cpu = rig.cpu_seconds(pid) - cpu
    times = [result for result in results if result is not None]
    print(f"{len(streams)} streams, {len(results)} commands at {rate} a second")
    rig.report("Command to the last of its streams: median", median(times), "ms")
    rig.report("  95th percentile", rig.percentile(times, 95), "ms", 200)
    rig.report("Commands that a stream missed", len(results) - len(times), "", 0)
    rig.report("Streams that ended", sum(stream.done() for stream in streams), "", 0)
    rig.report("The server's peak memory", rig.memory(pid, "VmHWM"), "MiB", 200)
    rig.report("The server's CPU time for each command", cpu / len(results) * 1000, "ms")


def main(rate: int = 20, seconds: int = 30) -> None:
    tables = [Table.of(running_fight()) for _ in range(TABLES)]
    with rig.server() as server:
        asyncio.run(play(server.url, server.process.pid, tables, rate, seconds))
    rig.report_load()


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
