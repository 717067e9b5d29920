"""Text from bytes that don't say how they are encoded."""

import codecs
import re

from rulesets.core.refusal import Refusal

# UTF-32's marks begin with UTF-16's, so they come first.
MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}
# What Excel saves in the West. A detector needs more accents than a list of foes has.
WESTERN = {"cp1252": "Windows-1252", "mac_roman": "Mac Roman", "cp850": "DOS 850"}
USUAL = re.compile("[\x00-\x7fÀ-ÏÑ-Ýß-ïñ-ýœŒ‘’“”„–—…«»°£€½•¡¿\xa0]*")
ODD_WORD = re.compile("[a-z][À-ÖØ-Ý]|[À-ÿ]{4}|[a-z][‘“”„•«°£€½¡¿][a-z]")
# Byte-order marks, zero-width spaces and a terminal's colours.
INVISIBLE = re.compile(r"[\ufeff\u200b]|\x1b\[[0-9;]{0,20}m")
SAMPLE = 100_000
BINARY = "This is a binary file: it has NULs or control codes. Save it as CSV, TSV or xlsx."


def decode(content: bytes) -> tuple[str, list[str]]:
    """The text, and a remark if its encoding had to be guessed."""
    declared = _declared(content)
    encoding, remarks = declared or "utf-8", []
    if not declared:
        _require_text(content[:SAMPLE].decode("latin-1"))
    try:
        text = content.decode(encoding)
    except UnicodeDecodeError as error:
        sound = content[: error.start].decode(encoding, "ignore")
        # Other encodings seldom pass for more than one of UTF-8's long characters.
        if declared or len(sound.encode()) - len(sound) > 1:
            line = sound.count("\n") + 1
            raise Refusal(
                f"The file is cut off or damaged: line {line} isn't valid {encoding.upper()}."
            ) from None
        encoding = _guess(content[max(content.rfind(b"\n", 0, error.start), 0) :][:SAMPLE])
        text = content.decode(encoding, "replace")
        remarks.append(
            f"The file isn't UTF-8, so it was read as {WESTERN.get(encoding, encoding)}. "
            "If accents look wrong, save it as “CSV UTF-8”."
        )
    text = INVISIBLE.sub("", text).removeprefix("ï»¿").rstrip("\x1a")
    _require_text(text)
    return text, remarks


def _declared(content: bytes) -> str:
    for mark, encoding in MARKS.items():
        if content.startswith(mark):
            return encoding
    start = content[:200]
    for encoding, high, low in (("utf-16-le", 1, 0), ("utf-16-be", 0, 1)):
        if start[high::2].count(0) > len(start) / 3 and 0 not in start[low::2]:
            return encoding
    return ""


def _require_text(text: str) -> None:
    controls = len(re.findall("[\x01-\x08\x0e-\x19]", text[:SAMPLE]))
    if "\0" in text or text.startswith("%PDF") or controls > 2 + min(len(text), SAMPLE) / 100:
        raise Refusal(BINARY)


def _guess(sample: bytes) -> str:
    for encoding in WESTERN:
        text = sample.decode(encoding, "replace")
        if USUAL.fullmatch(text) and not ODD_WORD.search(text):
            return encoding
    import charset_normalizer  # Slow to import.

    others = ["cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp932", "gb18030", "cp949"]
    best = charset_normalizer.from_bytes(sample, cp_isolation=others).best()
    return best.encoding if best else "cp1252"
