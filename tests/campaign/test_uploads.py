import io
import struct
import zlib
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import ExifTags, Image

from campaign import uploads
from campaign.services import delete_campaign
from rulesets.core.refusal import Refusal
from tests.pictures import picture_file

PNG = picture_file().read()


def claiming(side):
    """A tiny PNG whose header says that it is huge."""
    header = b"IHDR" + struct.pack(">II", side, side) + PNG[24:29]
    return PNG[:12] + header + struct.pack(">I", zlib.crc32(header)) + PNG[33:]


def test_only_the_pixels_survive_upright_and_scaled():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Artist] = 6, "home address"
    photo = picture_file((600, 300), kind="JPEG", exif=exif, comment="home address")
    encoded = uploads.reencode(photo, 100)
    result = Image.open(io.BytesIO(encoded))
    assert (result.format, result.size, dict(result.getexif())) == ("WEBP", (50, 100), {})
    assert b"home address" not in encoded


@pytest.mark.parametrize(("kind", "mode"), [("GIF", "P"), ("JPEG", "CMYK"), ("PNG", "LA")])
def test_any_colour_mode_can_be_cut_square(kind, mode):
    encoded = uploads.reencode(picture_file(kind=kind, mode=mode, colour=1), 30, square=True)
    assert Image.open(io.BytesIO(encoded)).size == (30, 30)


BAD_FILES = {
    "empty": (b"", "isn’t a JPEG"),
    "svg": (b"<svg xmlns='http://www.w3.org/2000/svg'/>", "isn’t a JPEG"),
    "truncated": (PNG[:60], "damaged"),
    "tiff": (picture_file(kind="TIFF").read(), "isn’t a JPEG"),
    "heavy": (PNG + bytes(10 * 2**20), "over 10 MB"),
    "wide": (claiming(8000), "50 million pixels"),
    "vast": (claiming(60_000), "50 million pixels"),
}


@pytest.mark.parametrize("case", BAD_FILES)
def test_a_bad_file_is_refused_with_its_reason(case):
    content, reason = BAD_FILES[case]
    with pytest.raises(Refusal, match=reason):
        uploads.reencode(SimpleUploadedFile("picture.png", content), 100)


def test_a_picture_is_served_only_through_its_own_campaign(client_for, campaign, player, outsider):
    name = uploads.keep(campaign, b"pixels")
    served = client_for(player).get(uploads.url_of(campaign, name))
    assert (served.content, served["Content-Type"]) == (b"pixels", "image/webp")
    assert "private" in served["Cache-Control"]
    assert client_for(outsider).get(uploads.url_of(outsider.campaign, name)).status_code == 404
    assert client_for(player).get(uploads.url_of(campaign, "a" * 400)).status_code == 404


def test_a_deleted_campaign_takes_its_files(gm, outsider, django_capture_on_commit_callbacks):
    ours, theirs = (
        uploads.path_of(member.campaign, uploads.keep(member.campaign, b"pixels"))
        for member in (gm, outsider)
    )
    with django_capture_on_commit_callbacks(execute=True):
        delete_campaign(gm)
    assert (ours.parent.exists(), theirs.exists()) == (False, True)


def test_a_draft_never_counts_as_a_kept_picture(campaign, monkeypatch):
    replace, midway = Path.replace, []

    def look_and_replace(draft, path):
        midway.append(uploads.kept(campaign))
        return replace(draft, path)

    monkeypatch.setattr(Path, "replace", look_and_replace)
    name = uploads.keep(campaign, PNG)
    assert (midway, uploads.kept(campaign)) == ([[]], [("", name)])
