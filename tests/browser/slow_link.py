"""A relay on this machine that delays all traffic, as the way to a distant server does, and can drop it."""

import asyncio
import threading
from contextlib import contextmanager, suppress


class Link:
    """`port` leads to the server."""

    def __init__(self, far_port, round_trip):
        self.far_port, self.round_trip = far_port, round_trip
        self.loop, self.connections, self.up = asyncio.new_event_loop(), set(), True

    def run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self.loop).result()

    @contextmanager
    def down(self):
        """Breaks every connection, and refuses new ones for the length of the block."""
        self.up = False
        self.run(self._break())
        yield
        self.up = True

    async def _break(self):
        for task in self.connections:
            task.cancel()
        await asyncio.gather(*self.connections, return_exceptions=True)

    async def _pass_on(self, reader, writer):
        with suppress(ConnectionError):
            while data := await reader.read(1 << 16):
                self.loop.call_later(
                    self.round_trip / 2, lambda data=data: writer.is_closing() or writer.write(data)
                )
        await asyncio.sleep(self.round_trip)
        writer.close()

    async def connect(self, reader, writer):
        self.connections.add(asyncio.current_task())
        writers = [writer]
        with suppress(asyncio.CancelledError):
            if self.up:
                far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self.far_port)
                writers.append(far_writer)
                await asyncio.gather(self._pass_on(reader, far_writer), self._pass_on(far_reader, writer))
        for each in writers:
            each.close()


@contextmanager
def slow_link(port, round_trip):
    """A Link to `port` that takes `round_trip` seconds there and back."""
    link = Link(port, round_trip)
    thread = threading.Thread(target=link.loop.run_forever)
    thread.start()
    server = link.run(asyncio.start_server(link.connect, "127.0.0.1", 0))
    link.port = server.sockets[0].getsockname()[1]
    try:
        yield link
    finally:
        link.loop.call_soon_threadsafe(server.close)
        with link.down():
            link.loop.call_soon_threadsafe(link.loop.stop)
            thread.join()
        link.loop.close()
