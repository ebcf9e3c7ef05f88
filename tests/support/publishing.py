"""Real runs to publish, and a stand-in for the Hugging Face Hub on loopback."""

import base64
import contextlib
import hashlib
import json
import shutil
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.support.commands import arena, invoke
from tests.support.provider import Answer, Provider, serving


def publish(folder, out, *options):
    """In this process. Returns the exit code, what --json printed, and the words."""
    done = invoke("publish", folder, "--out", out, "--json", *options)
    return done.returncode, json.loads(done.stdout or "null"), done.stderr


def play(folder, settings, command="episode", exit_code=0, **environment):
    """Returns the new run's, or series', folder."""
    config = folder / "config.toml"
    config.write_text(settings, encoding="utf-8")
    done = arena(command, config, "--out", folder, "--json", **environment)
    assert done.returncode == exit_code, done.stderr
    return folder / (done.json.get("run_dir") or done.json[f"{command}_dir"])


def play_model(folder, turns, exit_code=0, **environment):
    """Forty seconds by a stand-in that gives these answers, and then its last one again."""

    def brain(request):
        turn = len(request.replies)
        return turns[min(turn, len(turns)) - 1] if turn else Answer("BEGIN")

    with serving(Provider(brain)) as server:
        address = server.base_url("anthropic")
        settings = f"""
            game.seconds = 40
            model = {{api = "anthropic", id = "Lab/Model_1.5", base_url = "{address}"}}
        """
        return play(folder, settings, exit_code=exit_code, **environment)


def edited(run, folder, change):
    """A copy of a run, with `change` applied to the first event of its journal."""
    copy = shutil.copytree(run, folder / run.name)
    for journal in copy.rglob("events.jsonl"):
        first, rest = journal.read_bytes().split(b"\n", 1)
        line = json.loads(first)
        change(line["event"])
        journal.write_bytes(json.dumps(line).encode() + b"\n" + rest)
    return copy


def as_version(run, folder, version):
    return edited(run, folder, lambda started: started["benchmark"].update(version=version))


@contextlib.contextmanager
def hub(files):
    """Holds `files` on its main branch, and keeps each commit that it is offered."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Hub) as server:
        server.files, server.commits, server.refusing = files, [], False
        server.address = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.02,)).start()
        try:
            yield server
        finally:
            server.shutdown()


class _Hub(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def answer(self, status, body=b"{}", headers=()):
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **dict(headers)}.items():
            self.send_header(name, str(value))
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body)

    def do_GET(self):
        headers = {"X-Repo-Commit": "0" * 40}
        data = self.server.files.get(self.path.removeprefix("/datasets/lab/runs/resolve/main/"))
        if data is None:
            return self.answer(404, headers=headers | {"X-Error-Code": "EntryNotFound"})
        return self.answer(200, data, headers | {"ETag": hashlib.sha1(data).hexdigest()})

    do_HEAD = do_GET

    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        if self.server.refusing:
            return self.answer(403, b'{"error": "This token may not write."}')
        if "/preupload/" in self.path:
            plain = {"uploadMode": "regular", "shouldIgnore": False}
            reply = {"files": [file | plain for file in json.loads(body)["files"]]}
        elif "/commit/" in self.path:
            values = [json.loads(line)["value"] for line in body.splitlines()[1:]]
            files = {value["path"]: base64.b64decode(value["content"]) for value in values}
            self.server.commits.append((self.path, files))
            repo = f"{self.server.address}/datasets/lab/runs"
            reply = {
                "commitUrl": f"{repo}/commit/{'1' * 40}",
                "commitOid": "1" * 40,
                "pullRequestUrl": f"{repo}/discussions/7",
            }
        else:
            reply = {}  # the check of the card
        return self.answer(200, json.dumps(reply).encode())
