"""The routes as a Flask app, and the two ways to reach it."""

import io
import socket
import threading
from contextlib import contextmanager
from email.utils import formatdate
from functools import partial
from urllib.parse import urlsplit

import requests
from flask import Flask, g, redirect, request
from requests.adapters import BaseAdapter
from werkzeug.serving import WSGIRequestHandler, make_server

from tests.fake_x.gate import DROPPED, ERRORS, LOST, Refusal, problem
from tests.fake_x.routes import ROUTES

NO_ANSWER = 599


def make_app(x):
    app = Flask(__name__)
    app.testing = True  # A fault in the fake itself must not pass for one of X's.

    def token(x):
        return x.oauth.exchange(request.form, request.authorization)

    for method, path, scope, view in [*ROUTES, ("POST", "/2/oauth2/token", None, token)]:
        app.add_url_rule(path, view.__name__, partial(handle, app, x, view, scope), methods=[method])
    app.add_url_rule("/i/oauth2/authorize", "authorize", lambda: redirect(x.oauth.authorize(request.args)))
    app.register_error_handler(Refusal, lambda refusal: (refusal.body, refusal.status))
    app.register_error_handler(404, lambda _: ("", 404))
    return app


def handle(app, x, view, scope, **arguments):
    route, headers = view.__name__, {}
    with x.changed:
        x.requests[route] += 1
        x.run_hook("before", route)
        if "chat" in arguments:
            arguments["chat"] = x.find_chat(arguments["chat"])
        g.fault = x.take_fault(route, arguments.get("chat"))
        try:
            response = app.make_response(admit(x, route, scope, headers, arguments) or view(x, **arguments))
        except Refusal as refusal:
            x.refusals[route, refusal.status] += 1
            response = app.make_response((refusal.body, refusal.status))
        response.headers.update(headers | {"Date": formatdate(x.now(), usegmt=True)})
        x.run_hook("after", route)
        x.changed.notify_all()
    if g.fault in (DROPPED, LOST):
        response.status_code = NO_ANSWER
        if connection := request.environ.get("werkzeug.socket"):
            connection.shutdown(socket.SHUT_RDWR)
    return response


def admit(x, route, scope, headers, arguments):
    """Raise a refusal, or return an answer that takes the route's place, or let the route run."""
    if isinstance(g.fault, int):
        raise Refusal(g.fault)
    if g.fault in (DROPPED, ERRORS):
        return {"errors": [problem("Internal Error", "internal-error")]}
    if scope:
        x.oauth.require(request.headers.get("Authorization", ""), scope)
        if x.credit is not None and x.credit <= 0:
            raise Refusal(402, "credits depleted")
    x.count_call(route, x.now(), headers)
    if "chat" in arguments:
        if arguments["chat"] is None:
            raise Refusal(404)
        arguments["chat"].require_member(x.dealer)
    return None


class Handler(WSGIRequestHandler):
    def log(self, *_):
        pass

    def send_response(self, code, message=None):
        self.send_response_only(code, message)  # Without this machine's Date.


@contextmanager
def serve(app):
    server = make_server("127.0.0.1", 0, app, threaded=True, request_handler=Handler)
    thread = threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True)
    thread.start()
    try:
        yield f"http://127.0.0.1:{server.port}"
    finally:
        server.shutdown()
        thread.join()


class InProcess(BaseAdapter):
    """Hands a request straight to the app."""

    def __init__(self, app):
        self.app = app

    def send(self, prepared, timeout=None, **_):
        assert timeout, "a call to X without a timeout"
        url = urlsplit(prepared.url)
        assert url.hostname in ("api.x.com", "127.0.0.1"), url.hostname
        body = prepared.body.encode() if isinstance(prepared.body, str) else prepared.body or b""
        environ = {
            f"HTTP_{name.upper().replace('-', '_')}": value for name, value in prepared.headers.items()
        }
        environ |= {"REQUEST_METHOD": prepared.method, "PATH_INFO": url.path, "QUERY_STRING": url.query}
        environ |= {
            "CONTENT_TYPE": prepared.headers.get("Content-Type", ""),
            "CONTENT_LENGTH": str(len(body)),
        }
        environ |= {"SERVER_NAME": url.hostname, "SERVER_PORT": "443", "wsgi.url_scheme": url.scheme}
        response = requests.Response()

        def start(status, headers):
            response.status_code = int(status[:3])
            response.headers.update(headers)

        response.raw = io.BytesIO(b"".join(self.app(environ | {"wsgi.input": io.BytesIO(body)}, start)))
        if response.status_code == NO_ANSWER:
            raise requests.ReadTimeout(request=prepared)
        response.request, response.url = prepared, prepared.url
        return response

    def close(self):
        pass


def session_for(app):
    session = requests.Session()
    session.trust_env = False
    for scheme in ("http://", "https://"):
        session.mount(scheme, InProcess(app))
    return session
