"""A network between the browser and the server, which can be cut."""

import socket
from contextlib import suppress
from threading import Thread
from urllib.parse import urlsplit


class Relay:
    def __init__(self, url):
        self._target = urlsplit(url).hostname, urlsplit(url).port
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._ends = []
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}/"
        self.connected = True
        Thread(target=self._accept, daemon=True).start()

    def cut(self):
        self.connected = False
        while self._ends:
            with suppress(OSError), self._ends.pop() as end:
                end.shutdown(socket.SHUT_RDWR)

    def close(self):
        self._ends.append(self._listener)
        self.cut()

    def _accept(self):
        with suppress(OSError):
            while near := self._listener.accept()[0]:
                if not self.connected:
                    near.close()
                    continue
                self._ends += (ends := [near, socket.create_connection(self._target)])
                for pair in (ends, ends[::-1]):
                    Thread(target=_carry, args=pair, daemon=True).start()


def _carry(source, sink):
    with suppress(OSError):
        while data := source.recv(2**16):
            sink.sendall(data)
        sink.shutdown(socket.SHUT_WR)
