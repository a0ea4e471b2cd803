import contextlib

import pytest

from support.programs import free_port, wait_for
from support.router import Router
from torchfall.net import port_mapping
from torchfall.net.invites import read_invite
from torchfall.protocol import messages


@pytest.fixture
def router_with(monkeypatch):
    with contextlib.ExitStack() as stack:

        def make(**ways):
            monkeypatch.setattr(port_mapping, "SEARCH_PORT", (router := Router(**ways)).port)
            return stack.enter_context(router)

        yield make


def settled():
    mapping = port_mapping.PortMapping(4000, "127.0.0.1")
    wait_for(lambda: mapping.state != "asking", "the router")
    return mapping


def test_the_host_opens_a_port_which_is_in_the_invite_and_is_given_back(lay_table, router_with):
    router, table = router_with(), lay_table(host="Ada")
    ada, port = table.join(), table.address[1]
    table.tick(30)
    assert not router.asked
    ada.send(messages.OpenUp("word", True, "", False))
    table.until(lambda: ada.session.access.router == "open")
    assert read_invite(ada.session.access.invite).addresses == (
        (router.outside, port),
        table.address,
    )
    asked = router.mappings[port]
    assert [
        asked[each] for each in ("RemoteHost", "Protocol", "InternalPort", "LeaseDuration")
    ] == ["", "UDP", str(port), "3600"]
    ada.send(messages.OpenUp("word", False, "", False))
    table.until(lambda: not router.mappings)
    ada.send(messages.OpenUp("word", True, "", False))
    table.until(lambda: router.mappings)
    table.__exit__()
    assert not router.mappings


def test_a_taken_port_and_a_router_that_wants_endless_leases(router_with):
    router, mapping = router_with(taken=(4000, 4001), endless=True), settled()
    assert (
        mapping.address == (router.outside, 4002)
        and router.mappings[4002]["InternalPort"] == "4000"
    )
    mapping.stop()
    mapping.wait()
    assert not router.mappings


def test_a_router_behind_another_is_asked_for_nothing(router_with):
    router, mapping = router_with(outside="100.64.0.9"), settled()
    mapping.stop()
    assert mapping.state == "not public" and not router.mappings


@pytest.mark.parametrize("way", ["location", "moved_to"])
def test_an_answer_that_names_another_machine_is_not_followed(router_with, way):
    with Router() as other:
        router_with(**{way: f"http://localhost:{other.web.server_port}/device"})
        (mapping := settled()).stop()
        assert mapping.state == "refused" and not other.asked


def test_with_no_router(monkeypatch):
    monkeypatch.setattr(port_mapping, "SEARCH_PORT", free_port())
    monkeypatch.setattr(port_mapping, "SEARCHES", 1)
    (mapping := settled()).stop()
    assert mapping.state == "no router"
