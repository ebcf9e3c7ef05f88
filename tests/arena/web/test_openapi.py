"""Whatever is sent, by the description or against it, the server does not fail."""

import subprocess
import sys

import pytest

from tests.support.retro import efp
from tests.support.serving import config_file, serving


@pytest.mark.parametrize("kind", ["town", "retro"])
def test_schemathesis_finds_no_server_error(tmp_path, kind):
    config = config_file(tmp_path, kind=kind, **(efp() if kind == "retro" else {}))
    with serving("serve", config, "--out", tmp_path) as server:
        options = {
            "url": server.url,
            "checks": "not_a_server_error,response_schema_conformance",
            "phases": "fuzzing",
            "mode": "all",
            "max-examples": 5,
            "seed": 1,
            "generation-database": "none",
            "suppress-health-check": "all",
            "request-timeout": 120,
        }
        command = [
            sys.executable,
            "-m",
            "schemathesis.cli",
            "run",
            f"{server.url}/api/openapi.json",
        ]
        command += (f"--{name}={value}" for name, value in options.items())
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stdout + done.stderr
        assert server.status()["turn"] > 0 or server.get("history").json()["history"]
        assert not server.status()["ended"]
