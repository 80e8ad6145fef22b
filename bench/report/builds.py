"""Builds the programs that are timed, all in build/bench, and says how to start each."""

import os
import subprocess
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build/bench"
VENV = ROOT / "build/venv"
PEERS = BUILD / "peers"


class Program(NamedTuple):
    command: list[str | Path]
    build: Callable[[], None]


def call(*command: str | Path, folder: Path = ROOT) -> None:
    subprocess.run(command, cwd=folder, stdout=sys.stderr, check=True)


@cache
def configure() -> None:
    call("scripts/venv")
    werror = f"-DLEEWAVE_WERROR={os.environ.get('CI', 'OFF')}"  # as in scripts/test
    options = ["-DLEEWAVE_BUILD_PYTHON=ON", f"-DPython_ROOT_DIR={VENV}", werror]
    call("cmake", "--preset=dev", "-B", BUILD, "--log-level=WARNING", *options)


def build_target(target: str) -> None:
    configure()
    call("cmake", "--build", BUILD, "--target", target)


def build_peers() -> None:
    build_target("leewave_python")
    if not PEERS.exists():
        wanted = "--requirement=bench/python/requirements.txt"
        call(VENV / "bin/pip", "install", "--quiet", f"--target={PEERS}", wanted)


@cache
def build_web() -> None:
    call("web/tools/install")
    call("npm", "run", "--silent", "build", folder=ROOT / "web")


def compiled(target: str, *arguments: str | Path) -> Program:
    return Program([BUILD / "bench" / target, *arguments], lambda: build_target(target))


def python(script: str, build: Callable[[], None], *arguments: str | Path) -> Program:
    packages = f"PYTHONPATH={BUILD / 'python'}:{PEERS}"
    command = [VENV / "bin/python", ROOT / "bench/python" / script, *arguments]
    return Program(["env", packages, *command], build)


def node(script: str) -> Program:
    return Program(["node", ROOT / "web/bench" / script], build_web)


CPP = compiled("feature_bench")
COMMAND = python("time_command.py", lambda: build_target("leewave_cli"), BUILD / "leewave")
PACKAGE = python("time_package.py", lambda: build_target("leewave_python"))
THREADS = python("time_threads.py", lambda: build_target("leewave_python"))
PYTHON_PEERS = python("time_peers.py", build_peers)
NPM_PACKAGE = node("time-package.js")
NPM_PEERS = node("time-peers.js")
