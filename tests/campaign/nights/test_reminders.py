import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from unittest.mock import patch

import pytest
from django.db import connections

from campaign.chronicle.changes import changing
from campaign.inbox.models import Notice
from campaign.nights import mail, planning, reminders, tasks
from campaign.nights.models import Letter, Night
from tests.campaign.nights.kit import planned, url

SEND = "django.core.mail.EmailMessage.send"


@pytest.fixture
def night(gm, londoner, settings):
    """In 25 hours."""
    settings.SENDS_MAIL, settings.PUBLIC_URL = True, "https://table.example"
    return planned(gm, "2027-03-02 13:00", "UTC", title="Tea & <cake>")[0]


def run():
    reminders.remind_all()
    mail.send_all()


def reminded():
    notices = Notice.objects.filter(text__startswith="Reminder")
    return sorted(notice.member.name for notice in notices)


def test_it_comes_a_day_ahead_once_to_all_who_may_come(night, other_player, clock, mailoutbox):
    with changing(other_player) as change:
        planning.answer(change, night, "no", night.stamp)
    run()
    assert reminded() == []
    clock.shift(timedelta(hours=2))
    run()
    clock.shift(timedelta(hours=2))
    run()
    assert reminded() == ["Greta", "Pia"]
    [letter] = mailoutbox
    assert letter.to == ["pia@example.org"]
    assert "“Tea & <cake>” starts on Tuesday 2 March 2027, 13:00 GMT" in letter.body
    assert f"https://table.example{night.get_absolute_url()}" in letter.body


def test_a_moved_night_is_due_again_and_a_missed_one_is_not(night, clock):
    clock.shift(timedelta(hours=2))
    run()
    for hours in (-1, -23):
        Night.objects.update(starts_at=night.starts_at + timedelta(hours=hours))
        clock.shift(timedelta(hours=1))
        run()
    assert reminded() == ["Greta", "Greta", "Pia", "Pia"]


def test_without_a_mail_server_no_letter_is_kept(night, clock, settings):
    settings.SENDS_MAIL = False
    clock.shift(timedelta(hours=2))
    reminders.remind_all()
    assert (reminded(), Letter.objects.count()) == (["Greta", "Pia"], 0)


@pytest.mark.parametrize(("cancelled", "letters"), [(False, 1), (True, 0)])
def test_failed_mail_is_tried_again_while_it_is_true(
    gm, night, clock, mailoutbox, client_for, cancelled, letters
):
    clock.shift(timedelta(hours=2))
    with patch(SEND, side_effect=ConnectionRefusedError) as send:
        run()
        run()
    assert (send.call_count, reminded()) == (1, ["Greta", "Pia"])
    if cancelled:
        client_for(gm).post(url("cancel", gm, night))
    clock.shift(mail.RETRY)
    run()
    assert (len(mailoutbox), Letter.objects.count()) == (letters, 0)


def test_overlapping_runs_remind_once(transactional_db, night, clock, mailoutbox):
    def in_a_thread(_):
        run()
        connections.close_all()

    clock.shift(timedelta(hours=2))
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(in_a_thread, range(4)))
    assert (reminded(), len(mailoutbox)) == (["Greta", "Pia"], 1)


def test_the_task_does_not_wait_for_a_mail_server_that_hangs(transactional_db, night, clock):
    clock.shift(timedelta(hours=2))
    answers = threading.Event()
    with patch(SEND, side_effect=lambda: answers.wait(30)):
        tasks.remind()
        [sender] = [thread for thread in threading.enumerate() if thread.name == mail.THREAD]
        assert (reminded(), Letter.objects.count()) == (["Greta", "Pia"], 1)
        answers.set()
        sender.join()
    assert not Letter.objects.exists()
