"""A private JupyterHub on this machine, installed as docs/hosting.md says."""

import json
import os
import secrets
import shutil
import time
from contextlib import contextmanager
from dataclasses import dataclass
from urllib.error import HTTPError, URLError
from urllib.request import ProxyHandler, Request, build_opener

from tests.hosts.drivers import free_port, serving
from tests.hosts.environments import Environment, run


@dataclass
class Hub:
    port: int
    token: str
    pid: int

    def api(self, path, method="GET"):
        headers = {"Authorization": f"token {self.token}"}
        request = Request(f"http://127.0.0.1:{self.port}/{path}", method=method, headers=headers)
        with build_opener(ProxyHandler({})).open(request, timeout=600) as response:
            return json.loads(response.read() or "null")

    def start_server(self, user):
        self.api(f"hub/api/users/{user}", "POST")
        self.api(f"hub/api/users/{user}/server", "POST")
        for _ in range(600):
            if self.api(f"hub/api/users/{user}")["servers"][""]["ready"]:
                return
            time.sleep(1)
        raise TimeoutError(user)


@contextmanager
def running_hub(folder, repository):
    environment = Environment(
        folder / "environment", f"git+{repository.as_uri()}", "nbgitpuller", "jupyterhub"
    )
    run(shutil.which("npm"), "install", "--prefix", folder, "configurable-http-proxy@5")
    port, token = free_port(), secrets.token_hex(16)
    scopes = ["admin:users", "admin:servers", "access:servers"]
    config = {
        "JupyterHub": {
            "bind_url": f"http://127.0.0.1:{port}",
            "hub_bind_url": f"http://127.0.0.1:{free_port()}",
            "authenticator_class": "dummy",
            "spawner_class": "simple",
            "services": [{"name": "class", "api_token": token}],
            "load_roles": [{"name": "class", "scopes": scopes, "services": ["class"]}],
        },
        "Authenticator": {"allow_all": True},
        "DummyAuthenticator": {"password": token},
        "ConfigurableHTTPProxy": {"api_url": f"http://127.0.0.1:{free_port()}"},
        "SimpleLocalProcessSpawner": {"home_dir_template": f"{folder}/home/{{username}}"},
        "Spawner": {
            "args": ["--allow-root", "--LabApp.expose_app_in_browser=True"],
            "http_timeout": 300,
            "start_timeout": 300,
        },
    }
    (folder / "hub.json").write_text(json.dumps(config))
    path = os.pathsep.join(map(str, [environment.bin, folder / "node_modules" / ".bin", os.environ["PATH"]]))
    command = [environment.bin / "jupyterhub", "-f", "hub.json"]
    with serving(port, *command, cwd=folder, env=os.environ | {"PATH": path}) as process:
        hub = Hub(port, token, process.pid)
        for _ in range(100):
            try:
                hub.api("hub/api/users")
                break
            except URLError as error:
                if isinstance(error, HTTPError):  # the proxy answers before the hub is ready
                    error.close()
                time.sleep(0.2)
        yield hub
