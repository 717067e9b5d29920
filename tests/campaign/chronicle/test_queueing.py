from concurrent.futures import ThreadPoolExecutor, wait

import pytest

from campaign.chronicle.queueing import turn_to_write


def take_a_turn():
    with turn_to_write():
        return True


@pytest.mark.sqlite_only
def test_a_writer_waits_for_the_one_before_it_even_if_that_fails():
    with ThreadPoolExecutor(1) as thread:
        with pytest.raises(KeyError), turn_to_write():
            second = thread.submit(take_a_turn)
            assert wait([second], timeout=0.1).not_done
            raise KeyError
        assert second.result()
