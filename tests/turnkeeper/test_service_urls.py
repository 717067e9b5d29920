import pytest

from rulesets.core.refusal import Refusal
from turnkeeper.cli import main, service_urls
from turnkeeper.cli.service_urls import check_service_urls


@pytest.mark.parametrize("command", ["worker", "beat"])
def test_without_redis_there_is_one_line_and_no_data_folder(command, tmp_path, capsys):
    assert main([command, "--data-dir", str(tmp_path / "data")]) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert f"`turnkeeper {command}` needs REDIS_URL" in line
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize(
    ("name", "url"),
    [
        ("REDIS_URL", "127.0.0.1:1"),
        ("REDIS_URL", "amqp://:hunter2@127.0.0.1:1"),
        ("REDIS_URL", "redis://:hunter2@127.0.0.1:port"),
        ("REDIS_URL", "redis://:hunter2@127.0.0.1:1/first"),
        ("DATABASE_URL", "mysql://me:hunter2@127.0.0.1:1/table"),
        ("DATABASE_URL", "postgres://me:hunter2@127.0.0.1:1"),
        ("DATABASE_URL", "postgres://me:hunter2@[::1/table"),
    ],
)
def test_a_malformed_address_is_named_but_not_repeated(name, url, monkeypatch):
    monkeypatch.setenv(name, url)
    with pytest.raises(Refusal, match=f"{name} should look like") as refusal:
        check_service_urls()
    assert "hunter2" not in str(refusal.value)


def test_a_missing_driver_is_named(monkeypatch):
    monkeypatch.setenv("DATABASE_URL", "postgres:///table")
    check_service_urls()
    monkeypatch.setattr(service_urls, "find_spec", lambda name: None)
    with pytest.raises(Refusal, match="`postgres` extra"):
        check_service_urls()
