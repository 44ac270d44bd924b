"""Which item goes where."""

import pytest

from tests.support.reading import read
from tests.support.views import extras, for_a_person, grouped, remaining, texts


@pytest.mark.parametrize("bullet", ["- ", "* ", "+ ", "• ", "– ", "1. ", "1) ", "(1) ", "a. ", "1、", "   - ", "> - "])
def test_any_bullet_starts_an_item(bullet):
    assert remaining(read(f"## Next\n{bullet}Round\n{bullet}Print")) == ["Round", "Print"]


@pytest.mark.parametrize(
    ("item", "state"),
    [
        *((f"{box} Round", "open") for box in ("[ ]", "[]", "☐", "⬜", "❌", "( )")),
        *((f"{box} Round", "in_progress") for box in ("[~]", "[→]", "🔄", "🚧")),
        *((f"{box} Round", "done") for box in ("[x]", "[X]", "[✓]", "✅", "✔️", "☑")),
        *((item, "done") for item in ("~~Round~~", "Round — done", "Round (done)", "DONE: Round", "Round ✅")),
        ("[ ] Round (in progress)", "in_progress"),
        (f"**Round** — COMPLETED. {'It took a while. ' * 9}", "done"),
        ("[!] Round", "blocked"),
        ("Round — not done", "open"),
        ("Add the flag (done by the installer)", "open"),
        ("**Complete** the migration", "open"),
        ("**Done, when** all rows round", "open"),
        ("[x](docs/x.md) needs a title", "open"),
    ],
)
def test_an_item_gives_its_own_state(item, state):
    found = read(f"## Next\n- {item}")
    assert [task.state for task in list(found.items_in("remaining"))] + ["done"] * len(texts(found, "completed")) == [
        state
    ]


def test_an_item_keeps_its_wrapped_lines_its_sub_items_and_its_code():
    found = read("## Next\n1. Round\n   the totals\n   - half up\n     - always\n```\nround(x)\n```\n2. Print")
    assert remaining(found) == ["Round the totals\n  - half up\n    - always\n  ```\n  round(x)\n  ```", "Print"]


def test_a_sub_item_in_another_state_goes_to_its_own_list():
    found = read("## Next\n- [ ] Tax\n  - [x] Model\n  - [ ] Round\n## Done\n- Export\n  - [ ] Quote")
    assert remaining(found) == ["Tax\n  - [ ] Round", "Quote"]
    assert grouped(found, "completed") == [("Model", "Tax"), ("Export", None)]


@pytest.mark.parametrize(
    ("text", "all_done"),
    [("- [x] Round", True), ("All tasks completed.", True), ("- [x] Round\n- [ ] Print", False), ("None", False)],
)
def test_all_is_done_when_every_item_is_ticked(text, all_done):
    assert read(f"## Remaining Work\n{text}").rank.all_done is all_done


def test_a_progress_list_is_counted():
    found = read("## Progress\n- [x] Model\n- [x] Round\n- [ ] Print")
    assert (found.overview.progress.label, remaining(found)) == ("2 of 3 done", ["Print"])


def test_a_row_keeps_every_cell_and_leads_with_its_words():
    found = read("## Next\n| Priority | Step | Owner |\n|--|--|--|\n| P1 | Run `a | b` | Finance |")
    assert remaining(found) == ["Run `a | b` — Owner: Finance; Priority: P1"]
    found = read("## Decisions\n| Date | Decision |\n|--|--|\n| 2026-06-09 | Use cents |")
    assert texts(found, "decisions") == ["Use cents — 2026-06-09"]


@pytest.mark.parametrize(
    "text",
    [
        *("None", "- none.", "_None_", "N/A", "(none)", "No blockers.", "None currently.", "No known issues so far"),
        *("None — ready to go", "- Technical: none", "**Blockers**: None - all is well", "暂无", "特になし", "없음"),
        *("_No blocking constraints discovered so far._", "Not blocked.", "No blockers on my side", "None code-side"),
        *("All blockers cleared.", "Nenhum bloqueio.", "Ninguno técnico.", "Aucun blocage", "Keine Blocker", "Yok."),
        *("Блокеров нет.", "Không có blocker nào", "ブロッカーなし", "**Code**: no issues"),
        *("- ", "- [ ]", "-", "| Blocker | Owner |\n|-|-|\n| none | |", "| Blocker | Owner |\n|-|-|\n| | |"),
    ],
)
def test_none_is_no_blocker(text):
    found = read(f"## Blockers\n{text}")
    assert (texts(found, "blockers"), texts(found, "risks")) == ([], [])
    assert found.records("blockers")


@pytest.mark.parametrize(
    "text", ["No access to the ledger", "None of the totals match", "Nothing renders on Safari", "Nenhum total confere"]
)
def test_a_blocker_may_start_with_no(text):
    assert texts(read(f"## Blockers\n- {text}"), "blockers") == [text]


def test_a_reservation_after_none_is_a_risk():
    found = read("## Blockers\nNone, but the key expires on Friday.")
    assert (texts(found, "blockers"), texts(found, "risks")) == ([], ["None, but the key expires on Friday."])


def test_under_a_bare_none_an_item_blocks_and_a_paragraph_does_not():
    found = read("## Blockers\nNone yet.\n\nThe tray may fail.\n\n- No key")
    assert (texts(found, "blockers"), texts(found, "risks")) == (["No key"], ["The tray may fail."])


def test_a_row_is_not_named_after_its_category():
    found = read("## Deferred\n| Category | Item | Status |\n|-|-|-|\n| print | Page numbers | pending |")
    assert remaining(found) == ["Page numbers — Category: print"]
    assert texts(read("## Decisions\n| Plan | Decision |\n|-|-|\n| TBD | Cents |"), "decisions") == ["Cents — TBD"]


def test_known_issues_may_be_listed_in_a_summary():
    found = read("## Summary\nIt prints.\n\nKnown issues from May:\n- Slow\n\nIssues with the old one:\n- Loud")
    assert texts(found, "risks")[:1] == ["Slow"]


def test_a_list_in_the_summary_comes_after_the_files_own():
    found = read("## Summary\nTwo pages are pending:\n- Footer\n## Remaining\n- Totals")
    assert remaining(found) == ["Totals", "Footer"]


def test_what_is_only_for_information_does_not_block():
    found = read("## Blockers\n- INFO: the tray is new\n- Access: no, ask Sales")
    assert (texts(found, "risks"), texts(found, "blockers")) == (["INFO: the tray is new"], ["Access: no, ask Sales"])


def test_an_aside_among_constraints_is_no_constraint():
    found = read("## Blocking constraints\n> Learnt on Monday.\n\n- Use the replica\n\n_Delete this when read._")
    assert (texts(found, "blockers"), texts(found, "risks")) == (["Use the replica"], [])


def test_no_work_left_is_no_task():
    assert remaining(read("## Next\n无剩余任务")) == []


def test_a_blocker_that_is_resolved_or_advisory_does_not_block():
    found = read("## Blockers\n- ~~No ledger~~\n- Slow CI (non-blocking)\n- No key")
    assert (texts(found, "completed"), texts(found, "risks"), texts(found, "blockers")) == (
        ["~~No ledger~~"],
        ["Slow CI (non-blocking)"],
        ["No key"],
    )


def test_known_issues_block_only_where_the_file_does_not_say_what_does():
    issues = "## Known issues\n- Slow\n### Resolved items\n- Crash\n"
    assert (texts(read(issues), "blockers"), texts(read(issues), "completed")) == (["Slow"], ["Crash"])
    found = read(f"{issues}## Blockers\nNone")
    assert (texts(found, "blockers"), texts(found, "risks")) == ([], ["Slow"])


def test_a_finished_phase_may_have_left_blockers():
    assert texts(read("## Blockers\n**Phase 1 (Complete):**\n- No key"), "blockers") == ["No key"]


def test_a_prohibition_keeps_its_negation():
    found = read("## Do not\n- Edit the schema\n- Never force-push")
    assert texts(found, "risks") == ["Do not: Edit the schema", "Never force-push"]


def test_a_warning_in_running_text_is_a_risk_and_stays_in_its_text():
    found = read("# Export\n## The cache\n**Critical cache rule:** never share it.")
    assert texts(found, "risks") == [extras(found)["The cache"]]


def test_a_warning_among_instructions_is_a_risk():
    assert texts(read("## Resume\nCommit it.\n\nDo not add the key."), "risks") == ["Do not add the key."]


def test_what_waits_on_a_person_is_marked():
    found = read("## Next\n- Waiting on the user to sign\n- Needs user auth\n## Manual steps\n- Rotate the key")
    assert for_a_person(found) == ["Waiting on the user to sign", "Rotate the key"]


@pytest.mark.parametrize("text", ["[TODO: list them]", "{{steps}}", "<first step>", "TBD"])
def test_a_placeholder_is_no_item(text):
    assert remaining(read(f"## Next\n- {text}\n- Round")) == ["Round"]


def test_an_unmarked_order_in_a_checklist_is_open():
    found = read("## Checklist\n- Printed the header\n- Run the import")
    assert (texts(found, "completed"), remaining(found)) == (["Printed the header"], ["Run the import"])


@pytest.mark.parametrize(("item", "blocks"), [("RESOLVED the tray was empty", False), ("DONE when it prints", True)])
def test_a_shouted_first_word_gives_the_state(item, blocks):
    assert bool(texts(read(f"## Blockers\n- {item}"), "blockers")) == blocks


def test_a_count_of_blocked_things_is_not_the_items_state():
    assert texts(read("## Done\n- Mended 22 rows, 4 BLOCKED"), "completed") == ["Mended 22 rows, 4 BLOCKED"]


def test_a_line_that_is_wrapped_after_a_colon_goes_on():
    line = "print the whole year on the heavy paper that the bank asks for (one reason:"
    assert remaining(read(f"TODO: {line}\nit lasts)")) == [f"{line} it lasts)"]


def test_that_nothing_is_committed_is_work_left():
    assert remaining(read("## Next\n- Nothing from today is committed")) == ["Nothing from today is committed"]


def test_a_long_sentence_above_some_decisions_is_kept_beside_them():
    lead_in = "The bank and the auditor asked for the same thing, so all sums are in cents"
    found = read(f"## Decisions\n{lead_in}:\n- On paper too")
    assert (texts(found, "decisions"), extras(found)) == (["On paper too"], {"Decisions": f"{lead_in}:"})


@pytest.mark.parametrize("item", ["**Footer** — DONE (2026-06-09), on paper too", "All changes are done and pushed"])
def test_a_finished_item_may_say_more(item):
    assert texts(read(f"## Next\n- {item}"), "completed") == [item]


def test_the_reasons_that_follow_none_do_not_block():
    assert texts(read("## Blockers\n**None identified.** The way is clear:\n- The paper has come"), "blockers") == []


def test_a_numbered_plan_is_no_order():
    assert remaining(read("## Progress\n- Plan 2 of 3 printed\n- Plan 3 pages")) == ["Plan 3 pages"]


def test_a_decision_that_ends_in_a_warning_is_listed_once():
    item = "Keep to A4; do not add other sizes"
    found = read(f"## Decisions and constraints\n- {item}")
    assert (texts(found, "decisions"), texts(found, "risks")) == ([item], [])


def test_tasks_with_ids_of_their_own_are_items_under_any_heading_or_label():
    waves = "- **Wave 1:**\n  - Plan 07-01: Round\n  - Plan 07-02: Print\n- **Wave 2:**\n  - Plan 07-03: Send\n"
    found = read(f"## Next steps\n### Phase 7 rollout of the three invoice plans\n{waves}")
    assert [(item.group, item.text) for item in found.items] == [
        ("Wave 1", "Plan 07-01: Round"),
        ("Wave 1", "Plan 07-02: Print"),
        ("Wave 2", "Plan 07-03: Send"),
    ]


@pytest.mark.parametrize(
    "title", ["What the next chat should NOT do", "Things to avoid next time", "What not to do next"]
)
def test_what_the_next_session_must_not_do_is_no_task(title):
    found = read(f"# Ledger\n## {title}\n- Do not round a row")
    assert (remaining(found), texts(found, "risks")) == ([], ["Do not round a row"])


@pytest.mark.parametrize("title", ["Current baseline", "Verification method"])
def test_a_description_or_a_method_is_no_check(title):
    assert texts(read(f"# Ledger\n## {title}\n- The old printer was removed earlier"), "validation") == []


def test_a_numbered_task_among_finished_work_can_say_that_it_is_under_way():
    found = read("## Completed\n- Task 1: Header\n- Task 2: In progress — totals deployed")
    assert remaining(found) == ["Task 2: In progress — totals deployed"]


def test_a_row_reads_on_into_its_description():
    found = read("## Risks\n| Pattern | Description | Owner |\n|-|-|-|\n| Old base | It lags. | Ops |")
    assert texts(found, "risks") == ["Old base — It lags. Owner: Ops"]


@pytest.mark.parametrize("title", ["Gotchas", "Lessons learned"])
def test_a_tick_after_a_warning_does_not_finish_it(title):
    found = read(f"# Ledger\n## {title}\n- The rear tray jams, so avoid it ✅")
    assert [item.section for item in found.items] == ["risks"]


@pytest.mark.parametrize("item", ["**[done 2026-06-09]** Round", "Round — FIXED in this session", "Round — DONE today"])
def test_a_state_may_say_when(item):
    assert remaining(read(f"## Next\n- {item}\n- Print")) == ["Print"]


@pytest.mark.parametrize(
    "under",
    [
        "**Start here:**\n1. **Add totals**\n2. **Fix the footer**",
        "### Stage 1 — Paper:\n1. **Add totals**\n2. **Fix the footer**",
        "### Address label bugs\n- **Add totals**\n- **Fix the footer**",
        "- **Add totals**\n- **Fix the footer**\n- See `docs/plan.md` for the rest",
    ],
)
def test_each_task_is_an_item_and_what_frames_them_is_none(under):
    assert remaining(read(f"# Ledger\n## Next steps\n{under}")) == ["**Add totals**", "**Fix the footer**"]


def test_a_ranked_heading_over_a_paragraph_is_the_task():
    found = read("# Ledger\n## Pending\n### P1 - Paper sizes\nOnly A4 fits.\n### P2 - Archive policy\nNone is set.")
    assert [item.text for item in found.items] == ["P1 - Paper sizes", "P2 - Archive policy"]


@pytest.mark.parametrize(
    ("title", "sections"),
    [
        ("Pending printer setup", ["remaining"]),
        ("Files that must not be edited", ["risks"]),
        ("Message to the next agent", []),
        ("Follow-up commits", ["completed"]),
    ],
)
def test_the_other_words_of_a_heading_overrule_its_cue(title, sections):
    assert [item.section for item in read(f"# Ledger\n## {title}\n- The paper tray").items] == sections


@pytest.mark.parametrize(
    "text",
    [
        "## Notes on the evidence\nThe scope and exit criteria are in the plan.",
        "## Done\n**Evidence uploads:**\n- A clean picker\n- A camera button\n- A gallery\n- A caption",
    ],
)
def test_a_word_about_checks_makes_no_check_of_other_text(text):
    assert texts(read(f"# Ledger\n{text}"), "validation") == []


def test_commands_with_a_result_are_checks_even_in_a_manual():
    found = read("# Ledger\n## Commands\n| Command | Result |\n|-|-|\n| `make test` | PASS; 42 tests |")
    assert [item.check.result for item in found.items] == ["pass"]


def test_a_blocked_subject_is_one_blocker_with_its_reasons_under_it():
    found = read("# Ledger\n## Duplex — BLOCKED\n- The driver is old\n- No newer one exists")
    assert [(item.section, len(item.sub_items)) for item in found.items] == [("blockers", 2)]


def test_a_warning_may_start_with_a_path():
    found = read("# Ledger\n## Ground rules\n- `src/rates.py` is generated\n- `src/writer.py`: the writer")
    assert texts(found, "risks") == ["`src/rates.py` is generated"]


def test_a_bullet_that_only_leads_in_is_no_task():
    found = read("""
        ## Next steps
        - Files to read:
          - `docs/tax.md`
        - Known blockers:
          - The rates are late
        - Suggested first slice:
          - Add the totals
          - Fix the header
        - Test these:
          - Run the import
        """)
    assert grouped(found, "remaining") == [
        ("Add the totals", "Suggested first slice"),
        ("Fix the header", "Suggested first slice"),
        ("Test these:", None),
    ]
    assert (texts(found, "blockers"), found.references.reading) == (["The rates are late"], ("docs/tax.md",))


@pytest.mark.parametrize("heading", ["Next session prompt", "Exact next step"])
@pytest.mark.parametrize("fence", ["", "```"])
def test_the_steps_of_a_prompt_stay_beside_a_stray_box(heading, fence):
    found = read(f"## {heading}\n{fence}\n1. Add the totals\n2. Fix the header\n{fence}\n## Paper\n- [ ] Order A4")
    assert {item.text: item.line for item in found.items} == {"Add the totals": 3, "Fix the header": 4, "Order A4": 7}


@pytest.mark.parametrize(
    "text",
    [
        "## Remaining\nPhase 3 is complete. No remaining work.",
        "## Remaining\n- Writer: none",
        "## Failed approaches\nNo failed approaches this time.",
        "## Risks\nNone remain for the writer.",
    ],
)
def test_saying_that_nothing_is_left_is_no_open_item(text):
    found = read(text)
    assert remaining(found) + texts(found, "risks") == []


@pytest.mark.parametrize(
    ("line", "result"),
    [
        ("**Sprint target**: 90/90 passing", "not_run"),
        ("Goal: 90/90 passing", "not_run"),
        ("Export: passed in 2 s (target 5 s)", "pass"),
        ("Export: 2 s (target 5 s)", "unknown"),
    ],
)
def test_a_target_is_no_result(line, result):
    assert [item.check.result for item in read(f"## Tests\n- {line}").items] == [result]


def test_under_issues_and_future_work_what_is_no_order_is_a_risk():
    found = read("## Known issues / future work\n- Only ten pages at a time\n- Add a queue")
    assert (texts(found, "risks"), remaining(found)) == (["Only ten pages at a time"], ["Add a queue"])


@pytest.mark.parametrize("line", ['See "Loose ends" below.', "Read this file", "No follow-up needed."])
def test_a_pointer_is_no_task(line):
    assert remaining(read(f"## Next steps\n- {line}\n- Print")) == ["Print"]


@pytest.mark.parametrize("said", ["None expected", "_None discovered this session._", "无 blockers"])
def test_more_ways_to_say_that_nothing_blocks(said):
    assert read(f"## Blockers\n{said}").items == ()


@pytest.mark.parametrize(
    "listed",
    [
        "- **Next agent**: whoever is free\n- Footer",
        "| Task | Status |\n|-|-|\n| Header | 100% |\n| Footer | open |",
    ],
)
def test_what_is_finished_or_no_work_does_not_head_the_remaining_work(listed):
    assert remaining(read(f"## Next steps\n{listed}")) == ["Footer"]


@pytest.mark.parametrize(
    "task",
    [
        "Phase 4 is done — deploy it",
        "Backend ✅ done, but the frontend still lacks the form, its messages, the empty state and all of its tests",
        "See why the nightly job fails",
        "Fix known issues:\n  - Empty rows",
    ],
)
def test_a_task_stays_open_whatever_it_mentions(task):
    assert [item.section for item in read(f"## Next steps\n- {task}").items] == ["remaining"]


def test_a_share_in_a_status_is_no_state():
    assert read("## Progress\n| Task | Status |\n|-|-|\n| Import | Slow in 100% of runs |").items == ()


def test_a_shouted_state_may_have_its_reason_in_brackets():
    reason = "the clerk saved the new template in the dashboard and sent herself a mail with it on Monday"
    assert remaining(read(f"## Pending\n- **Reset mail** — ✅ DONE ({reason})\n- Footer")) == ["Footer"]


def test_finished_work_on_a_todo_list_is_no_todo_list():
    assert remaining(read("## Done\n- **Todo list upkeep**\n  - Created twelve entries")) == []


def test_an_hourglass_says_only_that_work_is_waiting():
    found = read("## Progress\n- ⏳ Totals\n- ⏳ Footer (in progress)\n- 🔄 Header")
    assert [item.state for item in found.items] == ["open", "in_progress", "in_progress"]
