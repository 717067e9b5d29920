"""How fast one member may send changes. Each web process counts for itself."""

import threading
import time
from collections import Counter

MOST_A_MINUTE = 1_200
TOO_FAST = f"That is over {MOST_A_MINUTE:,} changes in a minute. Wait a moment and try again."

_lock = threading.Lock()
_minute = 0
_sent: Counter[str] = Counter()


def admits(member_id: str) -> bool:
    """Count one more change. Only this minute's counts are kept, so they can't pile up."""
    global _minute
    with _lock:
        if (minute := int(time.time() // 60)) != _minute:
            _minute = minute
            _sent.clear()
        _sent[member_id] += 1
        return _sent[member_id] <= MOST_A_MINUTE
