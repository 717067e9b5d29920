"""A pytest plugin: where CI is set, a skipped test fails, so that nothing goes unchecked."""

import os

import pytest


def in_ci():
    return os.environ.get("CI", "").lower() not in ("", "0", "false")


def _fail_if_skipped(report):
    if in_ci() and report.skipped and not hasattr(report, "wasxfail"):
        *_, reason = report.longrepr
        report.outcome, report.longrepr = "failed", f"Nothing may skip in CI. {reason}"
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return _fail_if_skipped((yield))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report():
    return _fail_if_skipped((yield))
