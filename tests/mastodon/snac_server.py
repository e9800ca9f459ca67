"""A throw-away snac, a real server that speaks most of Mastodon's API.

snac cannot turn federation off, so it starts only where loopback is the sole network:

    unshare -n sh -c 'ip link set lo up && pytest -m snac'
"""

import json
import os
import re
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import pytest
import requests

from rpbot.platforms.mastodon.credentials import Credentials


@dataclass(frozen=True)
class SnacUser:
    origin: str
    id: str
    handle: str
    token: str

    def call(self, method, path, **body):
        headers = {"Authorization": f"Bearer {self.token}"}
        return requests.request(method, self.origin + path, headers=headers, json=body or None, timeout=10)

    def post(self, text, *, to=(), visibility="public", parent=None):
        """Returns the status as JSON; `parent` is one such."""
        address = "".join(f"@{user.handle} " for user in to)
        reply = {"in_reply_to_id": parent["id"]} if parent else {}
        return self.call(
            "POST", "/api/v1/statuses", status=address + text, visibility=visibility, **reply
        ).json()

    def direct(self, to, text, parent=None):
        return self.post(text, to=to, visibility="direct", parent=parent)

    def mentions(self):
        """The posts that this user was notified of, newest first."""
        notifications = self.call("GET", "/api/v1/notifications").json()
        return [each["status"] for each in notifications if each["type"] == "mention"]

    def log_in(self, secrets_folder):
        Credentials(self.origin, self.id, self.handle, self.token).save(secrets_folder)


class AsMastodon(requests.Session):
    """Corrects snac's answers where they differ from Mastodon's, so that the rest can be tried.

    snac calls a direct post `private`, and its `mentions` have no account ids and leave out the reader.
    What passes through this session therefore says nothing about privacy on snac.
    """

    def __init__(self, users):
        super().__init__()
        self._users = {f"{user.origin}/{user.handle}": user for user in users}

    def request(self, method, url, **options):
        self.close()  # snac hangs up after each answer without saying so.
        response = super().request(method, url, **options)
        if response.ok and response.content:
            response._content = json.dumps(json.loads(response.content, object_hook=self._correct)).encode()
        return response

    def _correct(self, entity):
        if "visibility" in entity and "mentions" in entity:
            links = dict.fromkeys(re.findall(r'<a href="([^"]+)" class="u-url mention">', entity["content"]))
            entity["mentions"] = [
                {"id": self._users[link].id, "acct": self._users[link].handle, "url": link} for link in links
            ]
            if entity["visibility"] == "private":
                entity["visibility"] = "direct"
        elif user := self._users.get(entity.get("url")):
            entity["acct"] = user.handle
        return entity


def wait_for(probe, timeout=30):
    deadline = time.monotonic() + timeout
    while not (found := probe()):
        assert time.monotonic() < deadline, "snac did not get there in time"
        time.sleep(0.2)
    return found


@contextmanager
def running_snac(folder: Path, handles):
    """Yields the users by handle. `folder` must not exist yet."""
    snac = os.environ.get("RPBOT_SNAC") or shutil.which("snac")
    if not snac:
        pytest.skip("snac is not on PATH or in $RPBOT_SNAC")
    if _has_network():
        pytest.skip("snac runs only without a network; see tests/mastodon/snac_server.py")

    def run(*arguments, typed=""):
        done = subprocess.run([snac, *arguments], input=typed, capture_output=True, text=True, check=True)
        return done.stdout

    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    run("init", folder, typed=f"127.0.0.1\n{port}\n127.0.0.1:{port}\n\n\n")
    settings = json.loads((folder / "server.json").read_text(encoding="utf-8")) | {
        "protocol": "http",
        "disable_email_notifications": True,
        "disable_inbox_collection": True,
        "num_threads": 32,  # It delivers to itself over HTTP, and stalls with few.
    }
    (folder / "server.json").write_text(json.dumps(settings), encoding="utf-8")
    passwords = {
        handle: run("adduser", folder, handle).split("password is")[1].split()[0] for handle in handles
    }

    with (folder / "httpd.log").open("wb") as log:
        # Proxy settings would send its deliveries to itself somewhere else.
        process = subprocess.Popen([snac, "httpd", folder], stdout=log, stderr=log, env={})
    try:
        wait_for(lambda: _is_listening(port))
        yield {handle: _sign_in(f"http://127.0.0.1:{port}", handle, passwords[handle]) for handle in handles}
    finally:
        process.terminate()
        process.wait(timeout=30)


def _has_network():
    routes = Path("/proc/net/route")  # A heading, then one line a route; loopback needs none.
    return not routes.exists() or len(routes.read_text(encoding="ascii").splitlines()) > 1


def _is_listening(port):
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0


def _sign_in(origin, handle, password):
    form = {"login": handle, "passwd": password}
    token = requests.post(f"{origin}/oauth/x-snac-get-token", data=form, timeout=10).text.strip()
    account = SnacUser(origin, "", handle, token).call("GET", "/api/v1/accounts/verify_credentials").json()
    return SnacUser(origin, account["id"], handle, token)
