"""Store what this version saves, for later ones to open: `python -m tests.releases.make`.

Run it once for a release whose formats changed. The files of earlier releases never change.
"""

from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.hosted.site import Site
from tests.serving import run, serving


def pause_and_export(folder):
    # Models can be imported only in the site's own process.
    from campaign.accounts.models import SignInLink
    from campaign.models import Member, Role
    from tests.releases.playing import press
    from tests.turnkeeper.archive.kit import exported

    SignInLink.objects.all().delete()
    for gm in Member.objects.filter(role=Role.GM):
        press(gm, gm.campaign.encounter_set.get(phase="running"), "pause")
        (folder / f"{gm.campaign.game}.zip").write_bytes(exported(gm))


def main():
    folder = Path(__file__).parent / version("turnkeeper")
    folder.mkdir()
    with TemporaryDirectory() as scratch:
        with serving(Path(scratch, "data"), "--demo"), Site(Path(scratch)) as site:
            site.call(pause_and_export, folder)
        run("backup", folder / "backup.zip", "--data-dir", site.data).check_returncode()


if __name__ == "__main__":
    main()
