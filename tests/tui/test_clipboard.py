from bearings.tui.clipboard import copy
from tests.support.programs import StandIn


def test_with_no_tool_it_says_that_nothing_was_copied(monkeypatch):
    monkeypatch.setenv("DISPLAY", ":9")
    assert copy("brief") is None


def test_a_tool_that_fails_or_lacks_its_display_gives_way_to_the_next(home, monkeypatch):
    monkeypatch.setenv("DISPLAY", ":9")
    wayland, xsel = StandIn(home, "wl-copy"), StandIn(home, "xsel", reads=True)
    StandIn(home, "xclip", status=1)
    assert copy("发票 brief") == "xsel"
    assert (wayland.calls, xsel.calls[0]["stdin"]) == ([], "发票 brief")


def test_over_ssh_it_goes_through_tmux_and_not_to_the_servers_clipboard(home, monkeypatch):
    local, tmux = StandIn(home, "pbcopy"), StandIn(home, "tmux", reads=True)
    monkeypatch.setenv("TMUX", "socket,1,0")
    monkeypatch.setenv("SSH_CONNECTION", "client 1 server 22")
    assert copy("brief") == "tmux"
    assert local.calls == []
    assert [(call["args"], call["stdin"]) for call in tmux.calls] == [(["load-buffer", "-w", "-"], "brief")]
    monkeypatch.delenv("SSH_CONNECTION")
    assert copy("brief") == "pbcopy and tmux"
