from io import StringIO
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError, call_command

from rulesets.core.refusal import Refusal
from turnkeeper.cli.arguments import DEFAULT_HOST, DEFAULT_PORT
from turnkeeper.cli.startup import ADDRESS_FILE, choose_data_folder, require_data, start_django


def reset_password(username: str, data_dir: Path | None) -> None:
    folder = choose_data_folder(data_dir)
    require_data(folder)
    start_django(folder)
    path = StringIO()
    try:
        call_command("reset_password", "--", username, stdout=path)
    except CommandError as error:
        raise Refusal(str(error)) from None
    origin = settings.PUBLIC_URL or _last_origin(folder)
    if not origin:
        origin = f"http://{DEFAULT_HOST}:{DEFAULT_PORT}"
        print(f"No server has run with this data yet. If yours isn't at {origin}, edit the link.")
    print(f"Give {username} this link. It works once, and lets them choose a new password:")
    print(origin + path.getvalue().strip())


def _last_origin(folder: Path) -> str:
    address = folder / ADDRESS_FILE
    return address.read_text() if address.exists() else ""
