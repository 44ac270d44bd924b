from tests.support.invoicer import checkpoint

SMALL = (80, 24)


async def test_state_is_its_first_point_as_a_sentence_and_the_others_unfold(repo, bearings):
    first = "- Refunds are written to the ledger, and their totals are\n  rounded down."
    checkpoint(repo, "Ledger", summary=f"{first.replace('are', 'are now', 2)}\n- Credit notes are untouched.")
    async with bearings(size=(160, 36)) as app:
        assert "State  Refunds are now written to the ledger, and their totals are now rounded down. ▸" in app.text
        assert "Credit notes" not in app.text
        await app.click("Refunds are")
        assert "• Credit notes are untouched." in app.text


async def test_the_header_says_nothing_twice(repo, bearings):
    repo.write(
        "HANDOFF.md",
        "# Phase 2: refunds shipped\n## Goal\nRefunds shipped\n## Summary\nPhase 2: refunds shipped. Totals agree.\n"
        "## Next Action\nRun `/review` on the ledger\n",
    )
    async with bearings(size=SMALL) as app:
        assert "State  Totals agree." in app.summary
        assert "Goal" not in app.text and app.text.count("/review") == app.text.count("no branch") == 1


async def test_a_title_cut_from_the_goal_is_shown_whole_and_once(repo, bearings):
    goal = "Print the totals of every quarter on one page so that the auditor needs no second sheet"
    repo.write("HANDOFF.md", f"## Goal\n{goal}.\n## Next steps\n- Round\n")
    async with bearings(size=(160, 36)) as app:
        assert app.summary[0].startswith(goal) and "Goal" not in app.text
