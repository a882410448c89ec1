import socket
import subprocess
import sys
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.helpers import GALE
from tests.web.browsing import serving


def test_only_this_machine_and_the_servers_own_pages_are_served():
    with serving() as server:
        address = urlsplit(server.url)
        assert address.hostname == "127.0.0.1"

        def status(path="/", **headers):
            connection = HTTPConnection(address.netloc)
            connection.request("GET", path, headers=headers)
            code = connection.getresponse().status
            connection.close()
            return code

        assert status() == status(Host=f"localhost:{address.port}") == 200
        assert status(Host="elsewhere.example") == 403
        assert status("/_solara/cdn/no-such-package/index.js") == status("/resourcez") == 404
        kernel = f"ws://{address.netloc}/jupyter/api/kernels/1/channels?session_id=1"
        with pytest.raises(InvalidStatus, match="403"):
            connect(kernel, origin="http://elsewhere.example", proxy=None)
        with connect(kernel, origin=f"http://{address.netloc}", proxy=None):
            pass


def test_a_browser_cannot_have_python_called_by_name():
    script = """
import ipyvue
from gale.visualization.web.guards import refuse_calls_by_name

refuse_calls_by_name()
class Greeter(ipyvue.VueTemplate):
    template = "<p></p>"
    def vue_greet(self, name):
        print("hello", name)

widget = Greeter()
widget._handle_custom_msg({"create_widget": ["no_such_module", "X"], "props": {}, "id": "1"}, [])
widget._handle_custom_msg({"event": "greet", "data": "you"}, [])
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "hello you\n"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "is in use"),
        (["clasic"], "Did you mean 'classic'?"),
        (["--memory=lots"], "memory must be a number"),
        (["--port=70000"], "--port"),
        (["dialects", "--port=0", "--memory=0.1"], "more --memory"),
    ],
)
def test_a_mistake_gets_one_clear_message(arguments, message):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        command = [GALE, "web", "--no-browser", f"--port={taken.getsockname()[1]}", *arguments]
        result = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert result.returncode == 2
    assert message in result.stderr
    assert "Traceback" not in result.stderr
