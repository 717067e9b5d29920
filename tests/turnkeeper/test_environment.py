import subprocess
import sys

import pytest

from rulesets.core.refusal import Refusal
from tests import serving
from turnkeeper.cli import environment, main
from turnkeeper.cli.environment import check_environment


@pytest.mark.parametrize("command", ["worker", "beat"])
def test_without_redis_there_is_one_line_and_no_data_folder(command, tmp_path, capsys):
    assert main([command, "--data-dir", str(tmp_path / "data")]) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert f"`turnkeeper {command}` needs REDIS_URL" in line
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("REDIS_URL", "127.0.0.1:1"),
        ("REDIS_URL", "amqp://:hunter2@127.0.0.1:1"),
        ("REDIS_URL", "redis://:hunter2@127.0.0.1:port"),
        ("REDIS_URL", "redis://:hunter2@127.0.0.1:1/first"),
        ("DATABASE_URL", "mysql://me:hunter2@127.0.0.1:1/table"),
        ("DATABASE_URL", "postgres://me:hunter2@127.0.0.1:1"),
        ("DATABASE_URL", "postgres://me:hunter2@[::1/table"),
        ("EMAIL_URL", "mail.example.org:587"),
        ("EMAIL_URL", "localhost:25"),
        ("EMAIL_URL", "smtp:localhost"),
        ("EMAIL_URL", "smtp://me:hunter2/@127.0.0.1:1"),
        ("TURNKEEPER_FROM_EMAIL", "Our table"),
        ("TURNKEEPER_PUBLIC_URL", "table.example.org"),
        ("TURNKEEPER_PUBLIC_URL", "HTTPS://table.example.org"),
        ("TURNKEEPER_PUBLIC_URL", "https://table.example.org/play"),
        ("TURNKEEPER_PUBLIC_URL", "https://table.example.org:99999"),
        ("TURNKEEPER_PUBLIC_URL", "https://me:hunter2@table.example.org"),
        ("TURNKEEPER_LAN_ADDRESS", "192.168.1.20:8000"),
        ("TURNKEEPER_ALLOWED_HOSTS", "localhost,https://table.example.org"),
        ("TURNKEEPER_PROXIES", "127.0.0.1,nginx"),
        ("TURNKEEPER_ACCESS_LOG", "ture"),
        ("TURNKEEPER_DEBUG", "enabled"),
    ],
)
def test_a_malformed_setting_is_named_but_not_repeated(name, value, monkeypatch):
    monkeypatch.setenv(name, value)
    with pytest.raises(Refusal, match=f"{name} should look like") as refusal:
        check_environment()
    assert "hunter2" not in str(refusal.value)


def test_a_missing_driver_is_named(monkeypatch):
    monkeypatch.setenv("DATABASE_URL", "postgres:///table")
    check_environment()
    monkeypatch.setattr(environment, "find_spec", lambda name: None)
    with pytest.raises(Refusal, match="`postgres` extra"):
        check_environment()


def test_a_mistyped_mail_server_gets_one_line(tmp_path):
    result = serving.run("serve", "--port", 0, "--data-dir", tmp_path, EMAIL_URL="localhost:25")
    assert serving.only_line(result).startswith("EMAIL_URL should look like")


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("EMAIL_URL", "smtp+tls://me%40example.org:hunter2@mail.example.org:587"),
        ("EMAIL_URL", "consolemail://"),
        ("TURNKEEPER_FROM_EMAIL", "Our table <table@localhost>"),
        ("TURNKEEPER_PUBLIC_URL", "http://[::1]:8000/"),
        ("TURNKEEPER_LAN_ADDRESS", "fd00::20"),
        ("TURNKEEPER_ALLOWED_HOSTS", ".example.org, [::1],"),
        ("TURNKEEPER_PROXIES", "::1, 10.0.0.0/8"),
        ("TURNKEEPER_DEBUG", "False"),
    ],
)
def test_a_sound_setting_passes(name, value, monkeypatch):
    monkeypatch.setenv(name, value)
    check_environment()


def test_settings_are_read_as_they_were_meant(tmp_path):
    variables = serving.environment(
        TURNKEEPER_DATA_DIR=str(tmp_path),
        TURNKEEPER_SECRET_KEY="$key",
        TURNKEEPER_ALLOWED_HOSTS="",
        TURNKEEPER_PROXIES="::1, 127.0.0.1",
    )
    script = "from turnkeeper.settings import *; print(SECRET_KEY, ALLOWED_HOSTS, TRUSTED_PROXIES)"
    output = subprocess.check_output([sys.executable, "-c", script], env=variables, text=True)
    assert output == "$key ['*'] ['::1', '127.0.0.1']\n"
