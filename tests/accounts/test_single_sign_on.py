"""Sign-in through an OpenID Connect provider on loopback."""

import base64
import hashlib
import json
import re
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

import jwt
import requests

from tests.installation import Installation


class Provider(BaseHTTPRequestHandler):
    """The authorisation-code flow with PKCE. Whoever `server.person` names is signed in."""

    def do_GET(self):
        server, address = self.server, urlsplit(self.path)
        if address.path == "/authorise":
            server.asked = asked = dict(parse_qsl(address.query))
            result = {"code": "code"} if server.person else {"error": "access_denied"}
            query = urlencode({"state": asked["state"], **result})
            self.answer({}, 302, Location=f"{asked['redirect_uri']}?{query}")
        elif address.path == "/userinfo":
            self.answer(server.person)
        else:
            paths = {"authorization": "authorise", "token": "token", "userinfo": "userinfo"}
            endpoints = {f"{name}_endpoint": f"{server.url}/{path}" for name, path in paths.items()}
            self.answer({"issuer": server.url, "jwks_uri": f"{server.url}/keys", **endpoints})

    def do_POST(self):
        form = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        proof = base64.urlsafe_b64encode(hashlib.sha256(form["code_verifier"].encode()).digest())
        assert proof.decode().rstrip("=") == self.server.asked["code_challenge"]
        assert form["client_secret"] == "secret"
        claims = {"iss": self.server.url, "aud": "treemend", "exp": time.time() + 600}
        token = jwt.encode(claims | self.server.person, "k" * 32)
        self.answer({"access_token": "a", "token_type": "Bearer", "id_token": token})

    def answer(self, body, status=200, **headers):
        self.send_response(status)
        for name, value in {"Content-Type": "application/json", **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())


def submit(browser, page, **values):
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', page.text)[1]
    return browser.post(values.pop("to", page.url), {"csrfmiddlewaretoken": token, **values})


def signed_in_as(page):
    found = re.search(r"<summary>(.*?)</summary>", page.text)
    return found and found[1]


def test_only_invited_or_connected_people_get_in(tmp_path):
    provider = ThreadingHTTPServer(("127.0.0.1", 0), Provider)
    provider.url = f"http://127.0.0.1:{provider.server_port}"
    threading.Thread(target=provider.serve_forever, daemon=True).start()
    settings = {"URL": provider.url, "CLIENT_ID": "treemend", "CLIENT_SECRET": "secret"}
    env = {f"TREEMEND_OIDC_{name}": value for name, value in settings.items()}
    with provider, Installation(tmp_path, env=env) as site:

        def through_provider(person, address="/accounts/login/", browser=None):
            provider.person, browser = person, browser or requests.Session()
            link = re.search(r'href="(/accounts/oidc/.*?)"', browser.get(site.url + address).text)
            return browser, browser.get(site.url + link[1])

        namesake = {"sub": "1", "preferred_username": site.username}
        for person, reason in ((namesake, "no account here"), (None, "did not confirm")):
            _, page = through_provider(person)
            assert reason in page.text
            assert not signed_in_as(page)

        admin = requests.Session()
        form = admin.get(f"{site.url}/accounts/login/")
        submit(admin, form, username=site.username, password=site.password)
        members = f"{site.url}/projects/{site.api.new_project()}/team/members/"
        invite = members.replace("members", "invitations")
        invited = submit(admin, admin.get(members), to=invite, **{"invitation-role": 20})
        browser, page = through_provider(namesake, re.search(r"/join/[\w-]+/", invited.text)[0])
        assert "Welcome to" in submit(browser, page).text
        assert signed_in_as(through_provider(namesake)[1]) == f"{site.username}2"

        _, question = through_provider({"sub": "2"}, "/account/", admin)
        assert not signed_in_as(through_provider({"sub": "2"})[1])
        submit(admin, question)
        assert signed_in_as(through_provider({"sub": "2"})[1]) == site.username
        provider.shutdown()
