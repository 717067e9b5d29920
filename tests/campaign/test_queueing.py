from concurrent.futures import ThreadPoolExecutor, wait

import pytest

from campaign import queueing
from campaign.queueing import turn_to_work, turn_to_write


def take_a_turn(turn=turn_to_write):
    with turn():
        return True


@pytest.mark.sqlite_only
def test_a_writer_waits_for_the_one_before_it_even_if_that_fails():
    with ThreadPoolExecutor(1) as thread:
        with pytest.raises(KeyError), turn_to_write():
            second = thread.submit(take_a_turn)
            assert wait([second], timeout=0.1).not_done
            raise KeyError
        assert second.result()


@pytest.mark.sqlite_only
def test_an_update_waits_for_a_command(monkeypatch):
    monkeypatch.setattr(queueing, "LONGEST_WAIT_TO_WORK_SECONDS", 60)
    with ThreadPoolExecutor(1) as thread:
        with turn_to_write():
            update = thread.submit(take_a_turn, turn_to_work)
            assert wait([update], timeout=0.1).not_done
        assert update.result()


def test_but_not_for_a_long_one():
    with ThreadPoolExecutor(1) as thread, turn_to_write():
        assert thread.submit(take_a_turn, turn_to_work).result(timeout=15)
