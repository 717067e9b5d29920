"""An uploaded ZIP, opened within limits. Nothing in it is ever written under its own name."""

import codecs
import os
import re
from collections import Counter
from collections.abc import Iterator
from itertools import count
from pathlib import PurePosixPath
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from pydantic import BaseModel, Field

from campaign import uploads
from rulesets.core.refusal import Refusal
from rulesets.core.stored import Json
from rulesets.games import GAMES
from turnkeeper.archive import manifest
from turnkeeper.archive.untrusted import Damaged, parse, reading

MB = 2**20
MOST_MEGABYTES = 500
MOST_UNPACKED_MEGABYTES = 1000
MOST_RECORDS = 1_000_000
MOST_PICTURES = 5_000
# For one record, and for the manifest and the ZIP's own list of files.
MOST_PART_MEGABYTES = 8
MOST_PICTURE_MEGABYTES = 30
# Real records shrink to between a fifth and a fiftieth.
MOST_SHRINKAGE = 200

NOT_A_ZIP = "That isn’t a ZIP file. Choose the one that “Export the campaign” gave you."
CUT_SHORT = "That ZIP is damaged or cut short. Download or copy it again."
PICTURE = re.compile(rf"pictures/(?:([a-z]{{1,20}})/)?({uploads.NAME})\.webp")


class Listed(BaseModel, strict=True):
    game: str
    records: dict[str, int]
    pictures: list[str]


class Line(BaseModel, strict=True):
    model: str = Field(max_length=100)
    fields: dict[str, Any]


class Parcel:
    def __init__(self, file: IO[bytes]) -> None:
        self._zip = _open(file)
        # Some of Windows' tools write backslashes.
        self._files = {PurePosixPath(f.filename.replace("\\", "/")): f for f in self._zip.filelist}
        self._folder = self._find_folder()
        with reading(manifest.MANIFEST):
            found = parse(self._read(manifest.MANIFEST).removeprefix(codecs.BOM_UTF8))
        self._upgrades = manifest.steps_for(found, manifest.CAMPAIGN)
        with reading(manifest.MANIFEST):
            self._listed = Listed.model_validate(found)
        self._require_within_limits()

    def records(self) -> Iterator[Json]:
        """In the current format. Each call reads them afresh, so they are never all in memory."""
        records = self._lines()
        for upgrade in self._upgrades:
            records = upgrade(records)
        with reading(manifest.RECORDS):
            yield from records

    def pictures(self) -> Iterator[tuple[bytes, str]]:
        """Each one, checked, with its shelf."""
        for path in dict.fromkeys(self._listed.pictures):
            if not (named := PICTURE.fullmatch(path)):
                raise Damaged(manifest.MANIFEST, f"“{path}” is no name for a picture")
            with reading(path):
                picture = self._read(path, MOST_PICTURE_MEGABYTES)
                uploads.require_as_kept(picture, named[2])
            yield picture, named[1] or ""

    def _lines(self) -> Iterator[Json]:
        counts: Counter[str] = Counter()
        with self._zip.open(self._info(manifest.RECORDS)) as lines:
            for number in count(1):
                with reading(f"line {number:,} of {manifest.RECORDS}"):
                    if not (line := _unzipped(lines.readline, MOST_PART_MEGABYTES)):
                        break
                    record = Line.model_validate(parse(line.removeprefix(codecs.BOM_UTF8)))
                    counts[record.model] += 1
                    if counts[record.model] > self._listed.records.get(record.model, 0):
                        raise ValueError(f"{manifest.MANIFEST} doesn’t list this record")
                yield {"model": record.model, "fields": record.fields}
        for label, missing in (Counter(self._listed.records) - counts).items():
            raise ValueError(f"it lacks {missing:,} of its “{label}” records")

    def _find_folder(self) -> PurePosixPath:
        found = [
            p for p in self._files if p.name == manifest.MANIFEST and "__MACOSX" not in p.parts
        ]
        if not found:
            raise Refusal(f"That ZIP isn’t from Turnkeeper: it has no {manifest.MANIFEST}.")
        if len(found) > 1:
            raise Refusal("That ZIP holds more than one export. Import them one at a time.")
        return found[0].parent

    def _require_within_limits(self) -> None:
        listed = self._listed
        if listed.game not in GAMES:
            raise Refusal(f"This server doesn’t have that campaign’s game, “{listed.game[:40]}”.")
        if sum(map(abs, listed.records.values())) > MOST_RECORDS:
            raise Refusal(f"That campaign has over {MOST_RECORDS:,} records, which is the limit.")
        if len(listed.pictures) > MOST_PICTURES:
            raise Refusal(f"That campaign has over {MOST_PICTURES:,} pictures, which is the limit.")
        # The zipfile module reads no further than the size that a file declares.
        files = self._zip.filelist
        if sum(file.file_size for file in files) > MOST_UNPACKED_MEGABYTES * MB:
            raise Refusal(f"That ZIP unpacks to over {MOST_UNPACKED_MEGABYTES:,} MB, the limit.")
        if any(f.file_size > max(MB, f.compress_size * MOST_SHRINKAGE) for f in files):
            raise Refusal(
                f"A file in that ZIP unpacks to over {MOST_SHRINKAGE} times its size, "
                "which no real export does."
            )

    def _info(self, name: str) -> ZipInfo:
        info = self._files.get(self._folder / name)
        if info is None:
            raise Damaged(name, "it is missing from the ZIP")
        if info.flag_bits & 1 or info.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise Damaged(name, "it has a password or an unusual compression. Zip it plainly")
        return info

    def _read(self, name: str, megabytes: int = MOST_PART_MEGABYTES) -> bytes:
        with self._zip.open(self._info(name)) as file:
            return _unzipped(file.read, megabytes)


def _unzipped(read: Any, megabytes: int) -> bytes:
    try:
        content: bytes = read(megabytes * MB + 1)
    except Exception:  # zipfile and zlib have a kind each, and let others through.
        raise ValueError("it doesn’t unpack. Download or copy the ZIP again") from None
    if len(content) > megabytes * MB:
        raise ValueError(f"it is over {megabytes} MB, which is the limit")
    return content


def _open(file: IO[bytes]) -> ZipFile:
    size = file.seek(0, os.SEEK_END)
    if size > MOST_MEGABYTES * MB:
        raise Refusal(f"That file is over {MOST_MEGABYTES} MB, which is the limit.")
    file.seek(0)
    if not (start := file.read(200)).startswith(b"PK"):
        is_character = re.search(rb'"turnkeeper":\s*"character"', start)
        raise Refusal(manifest.WHERE_IT_GOES[manifest.CHARACTER] if is_character else NOT_A_ZIP)
    if _directory_size(file, size) > MOST_PART_MEGABYTES * MB:
        raise Refusal("That ZIP lists far more files than an export has.")
    try:
        return ZipFile(file)
    except Exception:
        raise Refusal(CUT_SHORT) from None


def _directory_size(file: IO[bytes], size: int) -> int:
    """From the ZIP's closing records, since zipfile would load a list of any length."""
    file.seek(max(0, size - 2**17))
    plain = file.read().rpartition(b"PK\x05\x06")
    if not plain[1]:
        raise Refusal(CUT_SHORT)
    if (zip64 := plain[0][-76:]).startswith(b"PK\x06\x06"):
        return int.from_bytes(zip64[40:48], "little")
    return int.from_bytes(plain[2][8:12], "little")
