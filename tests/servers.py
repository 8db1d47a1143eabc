"""Throw-away Neo4j servers for tests and benchmarks."""

import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import neo4j

SCRIPT = Path(__file__).parent.parent / "scripts" / "neo4j"
STARTUP_SECONDS = 600  # the first run fetches the jars


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def can_run_script():
    return bool(shutil.which("java") and shutil.which("mvn"))


def docker_runs():
    command = ["docker", "info"]
    return (
        bool(shutil.which("docker")) and not subprocess.run(command, capture_output=True).returncode
    )


@contextmanager
def scripted_neo4j(port=None, password=None, home=None, read_only=False, room=None):
    """Yields the URL of a server run by `scripts/neo4j`.

    With `home`, its data outlives it. With `room`, no file of its can grow past so many bytes.
    """
    port = port or free_port()
    command = ["prlimit", f"--fsize={room}"] if room else []
    command += [SCRIPT, "--port", str(port)]
    command += ["--password", password] if password else []
    command += ["--home", home] if home else []
    command += ["--read-only"] if read_only else []
    with tempfile.TemporaryFile("w+") as log:
        server = subprocess.Popen(command, stdout=log, stderr=log)
        try:
            url = f"bolt://127.0.0.1:{port}"
            deadline = time.monotonic() + STARTUP_SECONDS
            while not _answers(url, password):
                if server.poll() is not None or time.monotonic() > deadline:
                    log.seek(0)
                    raise RuntimeError(f"Neo4j did not start:\n{log.read()}")
                time.sleep(0.5)
            yield url
        finally:
            server.terminate()
            server.wait()


@contextmanager
def container_neo4j():
    from testcontainers.neo4j import Neo4jContainer

    class OpenNeo4j(Neo4jContainer):
        def _configure(self):
            self.with_env("NEO4J_AUTH", "none")

    with OpenNeo4j("neo4j:5.26-community") as container:
        yield container.get_connection_url()


def _answers(url, password):
    try:
        with (
            neo4j.GraphDatabase.driver(url, auth=password and ("neo4j", password)) as driver,
            driver.session() as session,
        ):
            session.run("RETURN 1").consume()
    except (neo4j.exceptions.DriverError, neo4j.exceptions.Neo4jError):
        return False
    return True
