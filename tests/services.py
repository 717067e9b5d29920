"""Throw-away Redis, PostgreSQL and nginx, each on a free loopback port with its own folder."""

import os
import re
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from pathlib import Path

import psycopg
import pytest
import redis


class NotInstalled(Exception):
    pass


def or_skip(service):
    try:
        return service()
    except NotInstalled as reason:
        pytest.skip(str(reason))


def wait_until(condition, what, seconds=240):
    """The first true value of `condition()`. The limit only keeps a failure from hanging."""
    give_up = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < give_up, f"Gave up waiting until {what}."
        time.sleep(0.05)
    return value


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Service:
    """`with Redis() as server:` runs it. In between, `stop` and `start` make an outage."""

    stop_signal = signal.SIGTERM
    run_as = {}

    def __enter__(self):
        self.port = free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="turnkeeper-service-"))
        self.process = None
        try:
            self.prepare()
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *exception):
        self.stop()
        shutil.rmtree(self.folder)

    def prepare(self):
        pass

    def start(self):
        log = self.folder / "log"
        with log.open("a") as output:
            self.process = subprocess.Popen(
                self.command(), cwd=self.folder, stdout=output, stderr=output, **self.run_as
            )
        wait_until(lambda: self.process.poll() is not None or self.answers(), "a server answers")
        assert self.process.poll() is None, log.read_text()

    def stop(self):
        if self.process:
            self.process.send_signal(self.stop_signal)
            self.process.wait(60)


class Redis(Service):
    def __init__(self):
        self.program = shutil.which("redis-server")
        if not self.program:
            raise NotInstalled("Redis wasn't found. On Debian, install redis-server.")

    @property
    def url(self):
        return f"redis://127.0.0.1:{self.port}/0"

    def client(self):
        return redis.Redis.from_url(self.url)

    def command(self):
        return [self.program, "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]

    def answers(self):
        try:
            with self.client() as client:
                return client.ping()
        except redis.ConnectionError:
            return False


class Postgres(Service):
    # Its "fast" shutdown, which doesn't wait for clients to leave.
    stop_signal = signal.SIGINT

    def __init__(self):
        # Debian keeps the server's programs off the PATH.
        found = shutil.which("initdb") or max(
            Path("/usr/lib/postgresql").glob("*/bin/initdb"),
            key=lambda path: float(path.parts[-3]),
            default=None,
        )
        if not found:
            raise NotInstalled("PostgreSQL wasn't found. On Debian, install postgresql.")
        self.programs = Path(found).resolve().parent
        if os.name == "posix" and os.geteuid() == 0:
            # PostgreSQL refuses to run as root.
            self.run_as = {"user": "nobody"}

    def url(self, database="postgres"):
        return f"postgres://turnkeeper@127.0.0.1:{self.port}/{database}"

    def new_database(self, name):
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f'CREATE DATABASE "{name}"')
        return self.url(name)

    def prepare(self):
        if self.run_as:
            shutil.chown(self.folder, **self.run_as)
        options = "--username turnkeeper --auth trust --encoding UTF8 --no-locale --no-sync"
        subprocess.run(
            [self.programs / "initdb", "data", *options.split()],
            cwd=self.folder,
            stdout=subprocess.DEVNULL,
            check=True,
            **self.run_as,
        )

    def command(self):
        # -F: no fsync. -k "": no Unix socket.
        where = ["-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        return [self.programs / "postgres", "-D", "data", "-F", *where]

    def answers(self):
        try:
            psycopg.connect(self.url()).close()
        except psycopg.OperationalError:
            return False
        return True


class Nginx(Service):
    """With the configuration in docs/hosting.md, changed only in its addresses and paths."""

    def __init__(self):
        self.program = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")
        if not (self.program and shutil.which("openssl")):
            raise NotInstalled("nginx wasn't found. On Debian, install nginx-light and openssl.")
        self.plain_port = free_port()
        self.upstream_ports = [free_port(), free_port()]

    @property
    def certificate(self):
        return self.folder / "fullchain.pem"

    def logs(self):
        return "".join(path.read_text() for path in self.folder.glob("*log"))

    def prepare(self):
        # Under root, the workers run as another user, and spool uploads in here.
        self.folder.chmod(0o755)
        options = (
            "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test "
            "-addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem"
        )
        subprocess.run(
            ["openssl", *options.split()], cwd=self.folder, capture_output=True, check=True
        )
        manual = (Path(__file__).parent.parent / "docs/hosting.md").read_text()
        [site] = re.findall(r"```nginx\n(.*?)```", manual, re.DOTALL)
        for theirs, ours in {
            "server 127.0.0.1:8000;": "".join(
                f"server 127.0.0.1:{n};" for n in self.upstream_ports
            ),
            "listen 80;": f"listen 127.0.0.1:{self.plain_port};",
            "listen 443 ": f"listen 127.0.0.1:{self.port} ",
            "/etc/letsencrypt/live/table.example.org": str(self.folder),
            "/var/log/nginx": str(self.folder),
        }.items():
            assert theirs in site
            site = site.replace(theirs, ours)
        spools = "".join(
            f"{kind}_temp_path {self.folder}/{kind};"
            for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        )
        # Like Debian's own file, this compresses, and logs whatever the site doesn't override.
        (self.folder / "nginx.conf").write_text(
            "daemon off; pid nginx.pid; error_log error.log; events {}\n"
            f"http {{ access_log access.log; gzip on; {spools}\n{site}}}"
        )

    def command(self):
        return [self.program, "-p", self.folder, "-c", "nginx.conf", "-e", "stderr"]

    def answers(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0
