import pytest

from campaign.addresses import only_works_here, shareable_url


@pytest.mark.parametrize(
    ("host", "lan", "public", "expected"),
    [
        ("localhost:8000", "", "", "http://localhost:8000/x"),
        ("localhost:8000", "192.0.2.7", "", "http://192.0.2.7:8000/x"),
        ("127.0.0.1:81", "192.0.2.7", "", "http://192.0.2.7:81/x"),
        ("0.0.0.0:8000", "192.0.2.7", "", "http://192.0.2.7:8000/x"),
        ("[::1]:8000", "2001:db8::7", "", "http://[2001:db8::7]:8000/x"),
        ("localhost", "192.0.2.7", "", "http://192.0.2.7/x"),
        ("laptop.local:8000", "192.0.2.7", "", "http://laptop.local:8000/x"),
        ("localhost:8000", "192.0.2.7", "https://example.com", "https://example.com/x"),
    ],
)
def test_a_link_carries_the_address_that_others_can_reach(
    rf, settings, host, lan, public, expected
):
    settings.LAN_ADDRESS, settings.PUBLIC_URL = lan, public
    assert shareable_url(rf.get("/", headers={"host": host}), "/x") == expected


@pytest.mark.parametrize("host", ["localhost", "127.0.0.1:8000", "[::1]:8000", "0.0.0.0"])
def test_a_loopback_link_only_works_here(host):
    assert only_works_here(f"http://{host}/x")
