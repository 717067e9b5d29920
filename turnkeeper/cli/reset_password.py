from pathlib import Path

from django.core.management import CommandError, call_command

from rulesets.core.refusal import Refusal
from turnkeeper.cli.startup import choose_data_folder, start_django


def reset_password(username: str, data_dir: Path | None) -> None:
    folder = choose_data_folder(data_dir)
    if not folder.is_dir():
        raise Refusal(f"There is no data folder at {folder}. Give the server's with --data-dir.")
    start_django(folder)
    try:
        call_command("reset_password", "--", username)
    except CommandError as error:
        raise Refusal(str(error)) from None
