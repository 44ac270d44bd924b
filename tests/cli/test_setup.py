from tests.support.programs import StandIn


def test_plain_setup_connects_claude_code_and_names_the_other_agents_it_finds(bearings, repo, home):
    StandIn(home, "gemini")
    said = bearings("setup", "--user").stdout
    assert "`bearings setup --agent gemini --user` connects it" in said and "Codex" not in said
    assert (home / ".claude/settings.json").exists() and not (home / ".gemini").exists()


def test_setup_grants_no_trust_and_says_what_is_left_to_confirm(bearings, repo, home):
    for agent in ("codex", "gemini"):
        assert "Left to do: Start" in bearings("setup", "--agent", agent).stdout
        assert not (home / f".{agent}").exists()


def test_doctor_says_of_each_agent_whether_it_is_installed_connected_and_trusted(bearings, repo, home):
    for name in ("codex", "gemini", "opencode"):
        StandIn(home, name)
    bearings("setup", "--agent", "codex")
    bearings("setup", "--agent", "opencode")
    said = " ".join(bearings("doctor").stdout.split())
    assert "Claude Code: not installed, not connected." in said
    assert "Codex: installed, connected, not trusted." in said
    assert "Gemini CLI: installed, not connected. `bearings setup --agent gemini` connects it." in said
    assert "OpenCode: installed, connected, needs no trust." in said
