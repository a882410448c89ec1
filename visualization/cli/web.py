"""`gale web`."""

import errno
import socket
import webbrowser
from ipaddress import ip_address
from threading import Thread

import click

from gale import GaleError
from gale.settings import Number, Settings, setting

from .opening import opener


class Options(Settings):
    memory: Number = setting(4.0, 0.1, 10_000, "Gigabytes for the worlds of all tabs together.")


def watch(
    source: str,
    seed: int | None,
    overrides: dict[str, str],
    port: int,
    host: str,
    memory: str,
    no_browser: bool,
) -> None:
    gigabytes = Options.parse({"memory": memory}).memory
    start = opener(source, seed, overrides)
    with _listen(host, port) as listener:
        from ..web.budget import Budget
        from ..web.server import serve

        budget = Budget(gigabytes)
        budget.admit(start).snapshot()  # mistakes show here, and no page waits for compiling

        def announce() -> None:
            url = _announce(*listener.getsockname()[:2])
            if not no_browser:  # a text browser would not return
                Thread(target=webbrowser.open, args=[url], daemon=True).start()

        serve(listener, start, budget, announce)


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        address = socket.getaddrinfo(host, port, family, socket.SOCK_STREAM)[0][4]
        return socket.create_server(address, family=family)
    except UnicodeError:
        raise GaleError(f"--host must be a name or an address, not {host!r}.") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise GaleError(
                f"Port {port} is in use, perhaps by another gale web. Stop that, or choose "
                f"another, as in --port {port % 65535 + 1}."
            ) from None
        cause = (error.strerror or str(error)).partition(" (while")[0]
        raise GaleError(f"Cannot listen on {host!r}, port {port}: {cause}.") from None


def _announce(host: str, port: int) -> str:
    address = ip_address(host)
    if address.version == 6:
        here = "[::1]" if address.is_unspecified else f"[{host}]"
    else:
        here = "127.0.0.1" if address.is_unspecified else host
    url = f"http://{here}:{port}/"
    click.echo(f"GALE is at {url} (Ctrl-C stops it)")
    if not address.is_loopback:
        name = socket.gethostname() if address.is_unspecified else here
        click.echo(f"Anyone on this network can use it, with no login, at http://{name}:{port}/")
    return url
