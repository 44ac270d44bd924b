from bearings.catalog.catalog import Catalog
from bearings.resume.assess import Assessor
from bearings.resume.brief import brief
from tests.support.repo import write
from tests.support.sessions import entries, only
from tests.support.transcripts import Claude
from tests.support.views import extras, results, states, texts


def test_the_last_title_wins_and_the_persons_own_beats_the_agents(repo):
    session = Claude(repo.root).title("Old").prompt("Go").title("New").add({"type": "ai-title", "aiTitle": "Guess"})
    assert only(repo, session).title == "New"


def test_only_what_the_person_typed_is_a_prompt(repo):
    session = Claude(repo.root).prompt("Caveat", isMeta=True).prompt("<command-name>/clear</command-name>")
    session.prompt("<local-command-stdout></local-command-stdout>").prompt("For a subagent", isSidechain=True)
    session.prompt([{"type": "text", "text": "<ide_opened_file>a</ide_opened_file>"}, {"text": "Typed"}])
    session.reply("Yes").prompt("[Request interrupted by user]").attachment("queued_command", prompt="Queued")
    session.prompt("<system-reminder>Hush</system-reminder>Last")
    assert extras(only(repo, session))["Last prompts"] == "- Typed\n- Queued\n- Last"


def test_a_slash_command_that_is_answered_is_a_prompt(repo):
    command = "<command-message>x</command-message><command-name>/review</command-name><command-args>7</command-args>"
    assert only(repo, Claude(repo.root).prompt(command).reply("Looking")).title == "/review 7"


def test_the_summary_is_the_last_compactions_without_its_stock_paragraphs(repo):
    session = Claude(repo.root).prompt("Go").compact("First").compact("Tax is done.\n\nRounding is not.")
    checkpoint = only(repo, session.reply("On to rounding."))
    assert checkpoint.overview.summary == "Tax is done.\n\nRounding is not."
    assert extras(checkpoint) == {"Last prompts": "- Go", "Last reply": "On to rounding."}


def test_tasks_follow_their_updates(repo):
    session = Claude(repo.root).prompt("Go").task("7", "Model", "In cents").task("8", "Totals").task("9", "Docs")
    session.task("10", "Dropped").update("10", status="deleted").update("7", status="completed")
    checkpoint = only(repo, session.update("8", addBlockedBy=["7"]).update("9", addBlockedBy=["8"]))
    assert texts(checkpoint, "completed") == ["Model\n  In cents"]
    assert states(checkpoint) == [("Totals", "open"), ("Docs", "blocked")]
    assert texts(checkpoint, "blockers") == ["“Docs” waits for: Totals"]


def test_task_files_tell_what_a_teammate_finished(repo, home):
    write(home / ".claude/tasks/s-1/1.json", '{"id": "1", "subject": "Model", "status": "completed"}')
    write(home / ".claude/tasks/s-1/2.json", "{half")
    checkpoint = only(repo, Claude(repo.root, "s-1").prompt("Go").task("1", "Model"))
    assert (texts(checkpoint, "completed"), checkpoint.rank.all_done) == (["Model"], True)


def test_what_was_refused_did_not_happen(repo):
    session = Claude(repo.root).prompt("Go").bash("pytest", "2 passed")
    session.call("Edit", file_path="/a.py").result("<tool_use_error>No match</tool_use_error>", error=True)
    session.call("TodoWrite", todos=[{"content": "Never"}]).result("Denied", error=True)
    checkpoint = only(repo, session.call("Bash", command="pytest").result("Denied", error=True))
    assert (checkpoint.references.files, texts(checkpoint, "remaining"), results(checkpoint)[0][1]) == ((), [], "pass")


def test_a_check_left_in_the_background_has_not_passed(repo):
    session = Claude(repo.root).prompt("Go").call("Bash", command="pytest").result("", {"backgroundTaskId": "b1"})
    assert results(only(repo, session))[0][1] == "unknown"


def test_a_subagents_edits_count(repo):
    session = Claude(repo.root, "s-1").prompt("Go")
    Claude(repo.root).prompt("Help").edit("b.py").write(session.default_path().parent / "s-1/subagents/a.jsonl")
    assert only(repo, session.edit("a.py")).references.files == (
        "a.py",
        "b.py",
    )


def test_an_edit_of_an_enormous_file_counts_and_is_finished(repo):
    session = Claude(repo.root).prompt("Go").call("Write", file_path=f"{repo.root}/big.csv", content="1,2\n" * 10**6)
    checkpoint = only(repo, session.result("Done", {"structuredPatch": [{"lines": ["+1,2"] * 10**5}]}))
    assert (checkpoint.references.files, checkpoint.findings, checkpoint.problems) == (("big.csv",), (), ())


def test_the_plan_is_read_from_the_clients_folder(repo, home):
    plan = write(home / ".claude/plans/tax.md", "# Tax\n1. Model it\n")
    session = Claude(repo.root).prompt("Go").attachment("plan_mode", planFilePath=str(plan)).edit(plan)
    checkpoint = only(repo, session)
    section = checkpoint.extras[0]
    assert (section.role, section.text, section.path) == ("plan", "# Tax\n1. Model it", str(plan))
    assert checkpoint.references.files == ()


def test_a_plan_that_lies_elsewhere_is_not_opened(repo, home):
    write(home / "diary.md", "Private")
    (home / ".claude/plans").mkdir(parents=True)
    session = (
        Claude(repo.root).prompt("Go").attachment("plan_mode", planFilePath=f"{home}/.claude/plans/../../diary.md")
    )
    assert "Private" not in only(repo, session).original.text


def test_a_plan_put_to_the_person_needs_no_file(repo):
    session = Claude(repo.root).prompt("Go").call("ExitPlanMode", plan="1. Model it").result("Approved")
    assert extras(only(repo, session))["Plan"] == "1. Model it"


def test_a_detached_head_is_no_branch(repo):
    assert only(repo, Claude(repo.root, branch="HEAD").prompt("Go")).location.branch is None


def test_a_session_that_began_with_a_brief_is_named_after_its_entry(repo):
    Claude(repo.root, "first").prompt("Add tax lines").write()
    catalog = Catalog(repo.project)
    Claude(repo.root, "second").prompt(brief(Assessor(catalog).assess(catalog.scan().rows[0]), "Totals")).write()
    assert {entry.id: entry.title for entry in entries(repo)}["second"] == "Continue: Add tax lines"


def test_a_name_in_the_sessions_own_folder_is_the_latest(repo):
    session = Claude(repo.root).prompt("Go").title("Old")
    assert only(repo, session).title == "Old"
    write(session.default_path().with_suffix("") / "custom-title.json", '{"customTitle": "New"}')
    assert [row.title for row in Catalog(repo.project).scan().rows] == ["New"]


def test_another_sessions_title_is_never_taken(repo):
    session = (
        Claude(repo.root, "s-1").add({"type": "summary", "summary": "Theirs", "leafUuid": "elsewhere"}).prompt("Go")
    )
    session.add({"type": "custom-title", "customTitle": "Theirs", "sessionId": "s-2"})
    assert only(repo, session).title == "Go"
    assert only(repo, session.add({"type": "summary", "summary": "Ours", "leafUuid": "s-1-1"})).title == "Ours"


def test_a_rewind_is_followed_through_records_that_are_no_prompts(repo):
    session = Claude(repo.root).prompt("Go").reply("Done").attachment("date").prompt("Wrong").edit("a.py").rewind()
    session.prompt("<command-name>/model</command-name>").attachment("date").prompt("Right")
    assert extras(only(repo, session))["Last prompts"] == "- Go\n- Right"


def test_the_files_that_a_rewound_turn_left_with_the_client_do_not_count(repo, home):
    plan = write(home / ".claude/plans/tax.md", "Rewound")
    session = Claude(repo.root, "s-1").prompt("Go").attachment("plan_mode", planFilePath=str(plan)).task("1", "Kept")
    session.prompt("Wrong").task("2", "Dropped").update("1", status="completed").edit(plan)
    session.call("Agent").result("Done", {"agentId": "a1"}).rewind().prompt("Right")
    write(home / ".claude/tasks/s-1/1.json", '{"subject": "Kept", "status": "completed"}')
    write(home / ".claude/tasks/s-1/2.json", '{"subject": "Dropped", "status": "pending"}')
    Claude(repo.root).prompt("Help").edit("b.py").write(session.default_path().parent / "s-1/subagents/agent-a1.jsonl")
    checkpoint = only(repo, session)
    assert (states(checkpoint), checkpoint.references.files) == ([("Kept", "open")], ())
    assert "Rewound" not in checkpoint.original.text


def test_a_rejected_plans_file_is_not_read(repo, home):
    plan = write(home / ".claude/plans/tax.md", "1. Drop the table")
    session = Claude(repo.root).prompt("Go").propose("1. Drop the table", "Keep it")
    assert "Plan" not in extras(only(repo, session.attachment("plan_mode", planFilePath=str(plan))))


def test_it_belongs_to_the_worktree_that_it_entered_but_not_to_a_subfolder_that_it_looked_into(repo):
    session = Claude(repo.root).prompt("Go")
    session.cwd = str(repo.root / "src")
    assert only(repo, session.reply("Looking")).location.working_dir == str(repo.root)
    session.cwd, session.branch = str(repo.add_worktree("second", "fees").root), "fees"
    checkpoint = only(repo, session.edit("a.py"))
    assert only(repo, session.add({"type": "relocated", "relocatedCwd": session.cwd})).location == checkpoint.location
    assert (checkpoint.location.worktree, checkpoint.location.branch) == (session.cwd, "fees")
    assert checkpoint.references.files == ("a.py",)


def test_it_belongs_to_the_folder_that_it_was_moved_to(repo, tmp_path):
    Claude(repo.root).prompt("Left").add({"type": "relocated", "relocatedCwd": str(tmp_path)}).write(
        Claude(repo.root / "src").default_path()
    )
    came = Claude(tmp_path).prompt("Came").add({"type": "relocated", "relocatedCwd": str(repo.root)})
    came.launched_in = str(repo.root)
    assert only(repo, came).location.working_dir == str(repo.root)


def test_a_transcript_filed_under_the_projects_new_name_has_its_paths_moved(repo, tmp_path):
    session = Claude(tmp_path / "former").prompt("Go").edit("src/a.py")
    session.launched_in = str(repo.root)
    checkpoint = only(repo, session)
    assert (checkpoint.location.working_dir, checkpoint.references.files) == (str(repo.root), ("src/a.py",))


def test_a_scripts_run_that_the_person_took_up_is_theirs(repo):
    session = Claude(repo.root, scripted=True).prompt("Go").reply("Done").prompt("More")
    session.lines[-1] = session.lines[-1].replace("sdk-cli", "cli")
    assert only(repo, session).rank.shelved is None
