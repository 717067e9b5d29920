from io import StringIO
from pathlib import Path

from django.core.management import CommandError, call_command

from rulesets.core.refusal import Refusal
from turnkeeper.cli.startup import ADDRESS_FILE, choose_data_folder, start_django


def reset_password(username: str, data_dir: Path | None) -> None:
    folder = choose_data_folder(data_dir)
    address = folder / ADDRESS_FILE
    if not address.exists():
        raise Refusal(f"No server has run with the data folder {folder}. Give its --data-dir.")
    start_django(folder)
    path = StringIO()
    try:
        call_command("reset_password", "--", username, stdout=path)
    except CommandError as error:
        raise Refusal(str(error)) from None
    print(f"Give {username} this link. It works once, and lets them choose a new password:")
    print(address.read_text() + path.getvalue().strip())
