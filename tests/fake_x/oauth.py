"""OAuth 2.0 with PKCE, 30-second codes and refresh tokens that work once."""

import base64
import hashlib
import secrets
from urllib.parse import urlencode

from tests.fake_x.gate import Refusal

SCOPES = "tweet.read tweet.write users.read dm.read dm.write offline.access"
CODE_SECONDS, ACCESS_SECONDS = 30, 7200


class OAuth:
    def __init__(self, now):
        self.now = now
        self.client_id = "fake-client"
        self.client_secret = ""
        self.redirect_uri = "http://127.0.0.1:8723/callback"
        self.access = {}  # Token to (expiry, scope).
        self.refresh = {}  # Token to scope.
        self.issued = []  # Every token there has been, for tests that hunt for leaks.
        self._codes = {}

    def authorize(self, query):
        """The person presses Authorize; return where their browser is sent."""
        expected = {"response_type": "code", "code_challenge_method": "S256"}
        expected |= {"client_id": self.client_id, "redirect_uri": self.redirect_uri}
        if any(query.get(name) != value for name, value in expected.items()):
            raise Refusal(400, "Something went wrong.")
        code = secrets.token_urlsafe()
        self._codes[code] = (self.now() + CODE_SECONDS, query["code_challenge"], query["scope"])
        return f"{self.redirect_uri}?{urlencode({'state': query['state'], 'code': code})}"

    def exchange(self, form, basic):
        client = (basic.username, basic.password) if basic else (form.get("client_id"), "")
        if client != (self.client_id, self.client_secret):
            return {"error": "unauthorized_client"}, 401
        scope = None
        if form.get("grant_type") == "refresh_token":
            scope = self.refresh.pop(form.get("refresh_token"), None)
        elif form.get("grant_type") == "authorization_code" and form.get("code") in self._codes:
            expiry, challenge, asked = self._codes.pop(form["code"])
            proof = base64.urlsafe_b64encode(hashlib.sha256(form.get("code_verifier", "").encode()).digest())
            proven = proof.decode().rstrip("=") == challenge and form.get("redirect_uri") == self.redirect_uri
            if proven and self.now() <= expiry:
                self.revoke()  # A new login replaces the earlier grant.
                scope = asked
        if scope is None:
            return {
                "error": "invalid_request",
                "error_description": "Value passed for the token was invalid.",
            }, 400
        return self.issue(scope), 200

    def issue(self, scope=SCOPES):
        access, refresh = secrets.token_urlsafe(), secrets.token_urlsafe()
        self.access[access], self.refresh[refresh] = (self.now() + ACCESS_SECONDS, scope), scope
        self.issued += [access, refresh]
        tokens = {"access_token": access, "refresh_token": refresh}
        return {"token_type": "bearer", "expires_in": ACCESS_SECONDS, "scope": scope} | tokens

    def revoke(self):
        self.access.clear()
        self.refresh.clear()

    def require(self, header, scope):
        expiry, granted = self.access.get(header.removeprefix("Bearer "), (0, ""))
        if self.now() >= expiry:
            raise Refusal(401)
        if scope not in granted.split():
            raise Refusal(403, f"The token lacks {scope}.")
