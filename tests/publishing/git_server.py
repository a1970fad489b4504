"""A real git server on loopback, and a colleague who works on its repository with git itself."""

import base64
import os
import shutil
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

needs_git = pytest.mark.skipif(shutil.which("git") is None, reason="git is not installed")

_ENVIRONMENT = {
    "PATH": os.environ["PATH"],
    "GIT_CONFIG_GLOBAL": os.devnull,
    "GIT_CONFIG_NOSYSTEM": "1",
    **{f"GIT_{who}_NAME": "Colleague" for who in ("AUTHOR", "COMMITTER")},
    **{f"GIT_{who}_EMAIL": "colleague@example.org" for who in ("AUTHOR", "COMMITTER")},
}


class Upstream:
    """A bare repository, with a working copy beside it."""

    def __init__(self, folder):
        self.bare, self.work = folder / "treebank.git", folder / "work"
        for place, options in ((self.bare, ["--bare"]), (self.work, [])):
            place.mkdir()
            self.git("init", "--template=", "--initial-branch=main", *options, cwd=place)

    def git(self, *arguments, cwd=None):
        done = subprocess.run(
            ["git", *arguments], cwd=cwd or self.bare, env=_ENVIRONMENT, capture_output=True
        )
        assert done.returncode == 0, done.stderr.decode()
        return done.stdout.decode()

    def commit(self, files, onto="main", branch="main"):
        """`files` has each path's text, or None to delete it. Another `onto` rewrites history."""
        if self.git("branch"):
            start = self.git("rev-parse", onto).strip()
            self.git("fetch", str(self.bare), "+refs/heads/*:refs/remotes/up/*", cwd=self.work)
            self.git("reset", "--hard", start, cwd=self.work)
        for path, text in files.items():
            (self.work / path).parent.mkdir(exist_ok=True)
            if text is None:
                (self.work / path).unlink()
            else:
                (self.work / path).write_bytes(text.encode())
        self.git("add", "--all", cwd=self.work)
        self.git("commit", "--message=Edit", cwd=self.work)
        self.git("fetch", str(self.work), f"+main:{branch}")

    def read(self, path, branch="main"):
        return self.git("show", f"{branch}:{path}")

    def add_hook(self, name, script):
        hook = self.bare / "hooks" / name
        hook.parent.mkdir(exist_ok=True)
        hook.write_text(f"#!/bin/sh\n{script}\n")
        hook.chmod(0o755)
        return hook


class GitServer(ThreadingHTTPServer):
    """Hands each request to `git http-backend`, if it has the right name and token."""

    user, token = "maintainer", "t0ken-for-tests"

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.folder, self.host = folder, f"127.0.0.1:{self.server_port}"
        self.url = f"http://{self.host}/treebank.git"
        self.authorizations = []  # of every request
        self.redirect_to = None
        self.before_push = lambda: None
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server, body = self.server, self._body()
        server.authorizations.append(given := self.headers.get("Authorization"))
        if server.redirect_to:
            return self._answer(302, [("Location", f"http://{server.redirect_to}{self.path}")])
        if given != "Basic " + base64.b64encode(f"{server.user}:{server.token}".encode()).decode():
            return self._answer(401, [("WWW-Authenticate", 'Basic realm="git"')])
        path, _, query = self.path.partition("?")
        if query == "service=git-receive-pack":
            server.before_push()
        request = {
            "GIT_PROJECT_ROOT": str(server.folder),
            "GIT_HTTP_EXPORT_ALL": "1",
            "GIT_PROTOCOL": self.headers.get("Git-Protocol", ""),
            "REMOTE_USER": server.user,
            "REQUEST_METHOD": self.command,
            "PATH_INFO": path,
            "QUERY_STRING": query,
            "CONTENT_TYPE": self.headers.get("Content-Type", ""),
        }
        done = subprocess.run(
            ["git", "http-backend"], input=body, env=_ENVIRONMENT | request, capture_output=True
        )
        head, _, content = done.stdout.partition(b"\r\n\r\n")
        headers = dict(line.split(": ", 1) for line in head.decode().split("\r\n"))
        return self._answer(int(headers.pop("Status", "200")[:3]), headers.items(), content)

    def do_POST(self):
        self.do_GET()

    def _body(self):
        if self.headers.get("Transfer-Encoding") != "chunked":
            return self.rfile.read(int(self.headers.get("Content-Length", 0)))
        body = b""
        while size := int(self.rfile.readline(), 16):
            body += self.rfile.read(size + 2)[:-2]
        self.rfile.readline()
        return body

    def _answer(self, status, headers, content=b""):
        self.send_response(status)
        for name, value in (*headers, ("Content-Length", len(content))):
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        pass
