from difflib import SequenceMatcher


def changed_lines(before: str, after: str) -> list[tuple[bool, str]]:
    """Each line that was added (True) or removed (False), in order."""
    old, new = ([line for line in text.splitlines() if line] for text in (before, after))
    changes = []
    for verb, start, end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes():
        if verb != "equal":
            changes += [(False, line) for line in old[start:end]]
            changes += [(True, line) for line in new[new_start:new_end]]
    return changes
