"""The English vocabulary. Phrases are separated by `;` and spelt as `name_of` gives them.

That is lower case, with no punctuation, numbers or "and"; a plural stands for its singular too.
docs/sources/reading.md says what each meaning does. tests/reader/test_words.py fails for a phrase that can never
match or that has two meanings.
"""

NAMES = {
    "document": """handoffs; hand off; handover; session handoff; session handover; handoff document; handoff notes;
        agent handoff; ai handoff; project handoff; context handoff; handoff summary; checkpoint; session checkpoint;
        continue here; continuation; active context; session; continuity ledger; auto handoff; session state; gsd state;
        resume point; context checkpoint; development handoff; claude handoff; work handoff; latest; current;
        executive handoff; handoff prompt; claude code handoff; next session handoff; memory bank; progress log;
        session end; continuity; handoff context; project handoff document; latest checkpoint; task checkpoint;
        handoff status""",
    "title": "title; subject",
    "objective": """topic; working on; goals; objectives; tasks; current focus; current task; current work focus; focus;
        current goal; sprint goals; session goals; mission; purpose; original task; original request; user intent;
        north star goal; active task; current work; what we were doing; what were doing; what we are doing;
        what i was doing; task description; primary request intent; work focus; active focus; user request;
        what were building; current focus area; current objectives; original goal; main goal; the goal; the task;
        current item; current project; session focus; sprint focus; worked on""",
    "summary": """summary; state; current state; session summary; task summary; executive summary; project state;
        context; session context; current context; overview; tl dr; tldr; current state summary; where we are;
        where i left off; where we left off; where things stand; situation; current situation; current position;
        position; background; stop point; stopped at; context notes; continuation context; last action; ledger;
        description; paused state; abstract""",
    "status": """status; current status; task status; implementation status; overall status; project status;
        session status; work status""",
    "branch": """branch; git branch; current branch; working branch; active branch; branch name; feature branch;
        active git branch; current git branch; local branch; current local branch; work branch""",
    "commit": """commits; git commit; last commits; latest commits; head; head commit; current commit; commit hash; sha;
        git sha; git head; recent commits; head sha; commit sha; commit message""",
    "saved_at": """timestamp; last updated; updated; updated at; saved; saved at; date; ts; time; generated;
        generated at; auto updated; last update; paused at; paused; date time; datetime; session date; handoff date;
        written; as of; last modified; checkpoint timestamp; checkpoint date; checkpoint time; captured; end time;
        last updated at; updated on; last saved; last verified; generated on; checkpoint created; date created""",
    "started": "created; created at; started; start date; last session; last activity; last active",
    "author": "author; researcher; last updated by",
    "session_id": "session id",
    "project": "project; repository; repo; project name",
    "location": "location",
    "worktree": "worktree; worktree path; git worktree",
    "working_dir": """working dir; working directory; cwd; workdir; project path; project root; repo path; project dir;
        local path; project directory; project location; repository path; workspace path; current working directory;
        current directory""",
    "details": """details; session metadata; metadata; git status; git snapshot; git state; git context; working set;
        current session; session initialization; repository status; repo state; repository state; session info;
        session continuity; handoff chain; project reference; accumulated context; context for resuming agent;
        branch state; branch status""",
    "next_action": """next action; immediate next step; first action; start with; resume action; resume by; resume at;
        single next action; next concrete step; the next action; do this next; do this first; next concrete action;
        next step; first step; next move""",
    "next_command": """next command; recommended command; resume command; restoration command; command to resume;
        suggested command; restore command""",
    "next_command_reason": "why; reason",
    "next_command_preconditions": "preconditions; prerequisites",
    "resume": """resume; resume context; resume instructions; restoration instructions; quick resume; how to resume;
        to resume; continue from here; next session prompt; to continue; how to continue; resume with; start here;
        resume here; resume prompt; resuming; on resume; pick up here; continuation prompt; recovery instructions""",
    "remaining": """remaining; remaining work; remaining tasks; remaining items; remaining steps; next; next steps;
        next actions; pending; pending work; pending tasks; pending todos; pending items; todos; to do; todo list;
        deferred; deferred items; deferred issues; whats next; next up; up next; next session; open items; open threads;
        open tasks; open work; not done; not done yet; not started; whats left; whats left to build; priorities;
        action items; action items next steps; follow ups; followups; backlog; outstanding; work remaining;
        what remains; still to do; future work; upcoming; next tasks; next phase; next plan; pending steps;
        pending tomorrow; unfinished; incomplete; left to do; next priorities; queue; whats missing; still missing;
        still open; still needed""",
    "in_progress": """now; in progress; work in progress; wip; doing; in flight; ongoing; active work;
        in progress tasks; currently working on; partially done; partially complete""",
    "needs_person": """human actions pending; human actions; needs human; waiting on user; waiting for user;
        user actions; user action required; manual steps; needs user input; questions for user; pending user actions;
        pending decisions; open decisions; decisions needed; decisions pending""",
    "completed": """completed; done; complete; finished; recent changes; work completed; completed work;
        completed tasks; completed this session; done this session; this session; whats done; what was done;
        what we did; what i did; what changed; changes made; what works; progress made; tasks finished; accomplished;
        accomplishments; achievements; shipped; completed items; completed todos; completed steps; completed today;
        work done; resolved; fixed; resolved issues; resolved blockers; whats working; what was accomplished;
        recent work; recently completed; resolved items; recently resolved; fixed issues; issues resolved; issues fixed;
        bugs fixed; fully working; working features; working now; what got done""",
    "progress": "progress; current progress; checklist; task list; task progress; plan status; phase status",
    "decisions": """decisions; decisions made; architecture decisions; design decisions; technical decisions;
        recent decisions; decision log; decided; chosen approach; updated approach; current approach; design choices""",
    "learnings": """learnings; key learnings; learned; insights; lessons learned; important context; assumptions;
        assumptions made; critical context; important notes; important; considerations""",
    "validation": """validation; validation state; validation status; verification; verification status; tests; testing;
        test status; test results; test suite; build; build status; ci; ci status; lint; typecheck; type check; checks;
        quality gates; gates; verified; tests passing; test state; verification results; coverage; test coverage;
        quality checks; linting; tests run; validated; verification performed; unit tests; integration tests;
        verification completed; verification done; testing completed; testing done; testing performed; tests completed;
        what was tested; what was verified; tested; verified working""",
    "verify": """verify; verification commands; test cmd; test commands; build cmd; build command; lint cmd;
        lint command; typecheck cmd; check command; testing commands; build test commands; how to verify; how to test;
        to verify; verification steps; test plan; validation commands; run tests; running tests;
        testing instructions""",
    "unverified": "not verified; unverified; untested; not tested; not yet verified; not yet tested; not run",
    "blockers": """blockers; blocked; blocked by; blocked on; blocking; blockers concerns; blockers open questions;
        blocking issues; blocked tasks; blocked todos; waiting on; waiting for""",
    "constraints": "blocking constraints",
    "issues": """known issues; open questions; questions; open issues; issues; problems; challenges;
        what is not working; whats not working; whats broken; known bugs; bugs; known problems; unresolved;
        issues found; not fixed; unfixed""",
    "risks": """risks; handoff risks; gotchas; dont repeat; constraints; do not; donts; warnings; what to watch;
        what failed; failed; what didnt work; failed approaches; critical anti patterns; anti patterns; caveats;
        pitfalls; concerns; watch out; cautions; known limitations; limitations; technical debt; tech debt; dead ends;
        traps; landmines; avoid; attempted approaches; dont touch; do not touch; heads up""",
    "files": """files; files modified; files created; files changed; modified files; changed files; artifacts;
        key files; critical files; relevant files; important files; related resources; files touched; new files;
        related files; file changes; references""",
    "uncommitted": """uncommitted; uncommitted files; uncommitted changes; uncommitted work; dirty files;
        unstaged changes; staged changes; untracked files""",
    "reading": """required reading; read first; critical references; files to read; must read; read these first;
        files to read first""",
    "declared": "feature doc; spec; plan file; spec file; plan doc; in progress files; files in progress",
    "notes": """notes; other notes; additional notes; environment; environment state; codebase understanding;
        performance metrics; findings; worked; what worked; post mortem; roadmap evolution; mcp status;
        mcp server status; infrastructure state""",
    "reference": """architecture; architecture overview; commands; useful commands; quick reference; rollback;
        success criteria; acceptance criteria; done when; definition of done; exit criteria; contact""",
    "ignored": "tags; schema version; version; schema; table of contents; contents; toc",
    "progress_table": "progress state",
    "loose_ends": "known open items; known open points; known loose ends",
}
"""A whole heading, label or key."""

TOPICS = {
    "remaining": """open; work left; things left; still left; what now; now what; going forward; moving forward;
        path forward; way forward; where to go from here; leftover work; residual work; residuals; carry over;
        carryover; parking lot; icebox; on deck; on hold; later; someday; ideas; improvement ideas; enhancement ideas;
        suggestions; after this; critical path; agenda; game plan; plan of attack; order of work; priority;
        priority queue; priority tasks; top priority; quick wins; stretch goals; short term goals; long term goals;
        your task; your tasks; your job; owed; postponed; unstarted; stubbed; tbd; open prs; open tickets; owner queue;
        manual actions; after merge; first thing; first task; where to begin; continuation plan; continuation steps;
        ready for implementation; planned; left; immediate""",
    "in_progress": "partial; partially implemented; half done; paused work; interrupted work; active threads",
    "resume": "continue; picking up; picking back up; when you return; when you come back; on return; starting point",
    "completed": """built; already built; already in place; deliverables; work performed; actions taken; steps taken;
        added; improvements made; fix applied; what got built; what was set up; wins""",
    "decisions": """choices; architectural choices; technology choices; stack choices; calls; preferences;
        user preferences; user directives; direction; design direction; strategy; approach taken; approach used;
        technical approach; implementation approach; why this approach; scope changes; pivots; options considered;
        principles; patterns established; established patterns; important patterns; important patterns preferences""",
    "validation": """evidence; results; gates green; health; build health; build lint; type checking; type safety;
        compilation; benchmark; benchmarks; acceptance; proven; whats proven; quality; quality assurance; e2e; audit;
        last known good; manual check""",
    "verify": "how to check; how to validate; how to confirm; validate",
    "learnings": "message; advice; tips; hints; guidance; letter; a word; info; information",
    "blockers": "stuck; where i got stuck; where we got stuck",
    "issues": "errors; what broke; unclear",
    "risks": """limits; hard limits; hard stops; boundaries; breaking changes; side effects; flaky tests; flakes;
        conflicts; remember; please note; nb; fyi; forbidden; prohibited; no go; hands off; leave alone;
        standing orders; friction; hacks; temporary hacks; corrections; deprecations; discarded; stale docs""",
}
"""A whole heading, with or without its fillers. It says too little to be trusted as a label or a key."""

CUES = {
    "reference": """commands; troubleshooting; usage; how to run; build test run; template; how it works;
        directory structure; project structure; tech stack; next js; file structure; folder structure; repository map;
        protocol; done when; success metrics; success criteria; acceptance criteria; definition of done;
        test environment; testing strategy; next auth; next intl; when you are done; when youre done; time remaining;
        remaining time; setup; installation; scenario; api contracts; api reference; endpoints; faq; quick start;
        success indicators; getting started; common issues; common errors; decision matrix; questions to ask me;
        test users; test user; test infrastructure; budget remaining; decision making style; testing plan;
        rollback plan; original plan; go no go; how to use this; how to engage""",
    "unverified": """not verified; unverified; untested; not tested; not yet verified; not yet tested; not proven;
        not yet proven; needs verification; needs testing; not validated; never tested""",
    "uncommitted": "uncommitted; not committed; unstaged; not yet committed",
    "reading": """required reading; read first; to read; must read; reading list; reading order; review first;
        read in order""",
    "files": "files; file list; file map; file locations; artifacts; file inventory",
    "needs_person": """human action; human actions; user action; user actions; needs human; waiting on user;
        awaiting user; decision needed; decisions needed; pending decision; pending decisions; open decisions;
        decision required; decisions to make; waiting for review; awaiting review; for his review; for her review;
        for your review; to be decided; to decide; waiting on owner; waiting for user; waiting on you; needs you;
        needs owner; needing user; needing you; needs user; for owner; for operator; operator actions; owner actions;
        user must; user needs to""",
    "blockers": """blocker; blockers; blocked on; blocked items; is blocked; are blocked; still blocked;
        currently blocked; whats blocked; is blocking; whats blocking; blocking issue; blocking issues; blocking items;
        blocking bugs; blocking questions; remaining blockers; stuck on; roadblocks; impediments; showstoppers""",
    "next_action": "next action; next executable action; first action; exact next task",
    "remaining": """next; future work; future enhancements; future improvements; future features; future plans;
        future tasks; future ideas; future development; future steps; future phases; missing features; remaining;
        remains; todo; todos; to do; pending; left to; whats left; is left; not done; not yet; not started;
        not completed; not complete; not implemented; outstanding; deferred; action items; follow up; follow ups;
        followup; followups; open items; open tasks; open threads; open work; open loops; unfinished; incomplete;
        backlog; upcoming; to be done; needs to; need to; still needs; still needed; still open; loose ends; priorities;
        needs doing; action plan; tomorrow; parked; first steps; do first; do these first; do this; where to start;
        should do; could do; recommendations; not finished; whats missing; continue with; work queue; task queue;
        queued; gaps; to try; nice to have; coming soon; coming up; potential enhancements; possible enhancements;
        optional enhancements; potential improvements; possible improvements; punch list; open points; open ends;
        open actions; to explore; to tackle; to work on; areas for improvement; improvements needed; work needed;
        action required; actions required; immediate actions; recommended actions; suggested improvements; wishlist;
        nice to haves; leftovers; unimplemented; needs work; needs attention; to be implemented; to be built;
        to be fixed; to be added; to check; action needed; required actions; whats needed; cleanup needed;
        setup required; proposed fix; proposed solution; suggested order; recommended order; continuation checklist;
        open item; open task; open thread; still required; steps required; steps needed; work required; still missing;
        still owed; recommended fix; suggested fix; fix strategy; if continuing; what needs; needs implementation; gap;
        build queue; rekomendasi; planned features; planned work; planned tasks; planned improvements;
        planned enhancements; planned changes; whats planned; must do; human steps; post merge; required to;
        continuation point; didnt do; did not do; didnt get to; did not get to; not addressed; yet to; before launch;
        before release; before merge; before merging; before shipping; work after; pick up list; to be installed;
        fix plan; non blockers; after that; after those; still rough; to install; updates needed; missing items;
        first moves; immediate task; required implementations; required deliverables; asked to produce;
        future considerations; likely fix; cleanup plan; your jobs""",
    "in_progress": "in progress; in flight; wip; ongoing; underway; active work",
    "decisions": """deliberately; intentionally; on purpose; by design; non goals; alternatives considered;
        rejected alternatives; decision; decisions; decided; design choices; choices made; trade offs; tradeoffs;
        settled; locked; chosen; design notes; design principles; agreements; resolved questions; answered questions;
        technical choices; key choices; adr; adrs; agreed; judgment calls; judgement calls; rulings; strategy used;
        deviations; deviation; target architecture; out of scope; not touched; design rationale; questions resolved;
        questions answered; intentional; we are not doing; were not doing; working as intended; dropped from;
        intentionally not implemented; deliberately not implemented; intentionally not done; known deviations""",
    "risks": """risk; risks; gotcha; gotchas; warning; warnings; caveat; caveats; pitfall; pitfalls; constraint;
        constraints; anti pattern; anti patterns; antipatterns; do not; dont; never; avoid; watchouts; careful; caution;
        didnt work; did not work; doesnt work; does not work; what failed; failed approaches; failed attempts;
        dead ends; limitation; limitations; debt; concerns; traps; landmines; footguns; quirks; non blocking;
        keep in mind; guardrails; sharp edges; hazards; must know; remaining concerns; remaining risks; load bearing;
        non negotiables; must not; not to do; should not; what not; be aware; beware; heads up; things that bite;
        surprises; rejected; not fixed; known gaps; known conflicts; read before; the hard way; learned the hard way;
        dangers; danger; workarounds; cautions; restrictions; precautions; oddities; mistakes; premortem; pre mortem;
        threats; hard rules; red flags; fragile; weaknesses; known gap; shortcomings; not safe; unsafe; known limits;
        look out; cautionary; tripwires; snags; wrinkles; weirdness; non obvious; subtleties; tricky; easy to miss;
        easy to get wrong; will bite; bit us; went wrong; go wrong; failure modes; off limits; red lines; must preserve;
        pain points; weak spots; vulnerabilities; discrepancies; inconsistencies; ruled out; abandoned approaches;
        false leads; red herrings; wrong turns; shortcuts taken; known shortcuts; trap; quirk; footgun; landmine;
        uncertainties; ambiguities; doubts; that failed; didnt help; did not help; watch out; watch for; easy to break;
        to watch; do nots; sensitive areas; risky; cost us; cost time; bit me; wasted time; time sinks; ground rules;
        standing rules; golden rules; critical rules; known holes; not breaking; not to break; invariants; watch items;
        watch list; watchlist; uncertain about; unsure about; known simplifications; soft spots; caused trouble;
        non negotiable; advisory; all failed; not being asked""",
    "completed": """completed; done; accomplished; accomplishments; achievements; achieved; finished; shipped; landed;
        implemented; delivered; fixed; fixes; resolved; merged; changes; changed; was built; we built; we did; i did;
        what happened; what works; whats working; is working; been built; whats built; recent work; solved;
        what was added; recent milestones; this session; recent updates; session work; completions; what exists;
        actually did; was created; we created; recent progress; recent activity; changelog; previously blocked;
        follow up commits; follow up fixes; addressed issues; already in place""",
    "issues": """issues; known issue; open issue; current issue; problems; current problem; questions; open question;
        bugs; known bug; broken; not working; challenges; unresolved; failing; failures; unknowns; critical issues;
        pending questions; critical bugs; remaining failures; test failures; validation failures; build error;
        build errors; current error; open problem; open bug; active bug; current bug; regressions; obstacles; defects;
        open concerns; open findings; side findings; setback; setbacks; warts; compilation error; compile error;
        issue summary; rough edges; glitches; flaws""",
    "resume": """resume; resuming; to continue; pick up; restoration; to restore; start here; resumption;
        recovery information; recovery point; prompt for next; prompt for the next; kickoff prompt""",
    "verify": """verify; to test; test commands; verification commands; verification steps; verification checklist;
        test cmd; running the tests; run the tests; sanity check; sanity checks; verification method;
        verification procedure; testing procedure; testing instructions; testing guide""",
    "validation": """verification; validation; verified; test; tests; testing; build status; quality gates; ci; uat;
        quality checks; quality metrics; build results; lint status; qa; tested; actions status; criteria status;
        acceptance status; confirmed pass; passing; proof; gates; pipeline status; workflow status; commands results;
        commands run; commands executed; checks run; confirmed working; smoke test; smoke tests;
        acceptance criteria status; success criteria status; exit criteria status; must haves check; self check""",
    "learnings": """learnings; learned; learnt; insights; lessons; lesson; takeaways; discoveries; important; critical;
        assumptions; considerations; to know; worth knowing; to note; to remember; reminders; rules; conventions;
        safety; edge cases; bottlenecks; tried; problems solutions; issues solutions; challenges solutions;
        issues fixes; errors fixes; problems fixes; issues encountered; problems encountered; errors encountered;
        issues resolutions; security notes; operational notes""",
    "details": "git; branch; metadata; low risk; no risk",
    "progress": "progress; checklist; task status; tasks",
    "objective": "goal; goals; objective; objectives; focus; working on; mission",
    "summary": "summary; state; status; where we; where i; where things; overview; situation; where it; where this",
    "notes": "notes; expected",
    "plan": """plan; roadmap; milestones; phases; implementation strategy; revised strategy; implementation steps;
        implementation guide; execution order; implementation order; build order; build sequence; execution sequence;
        task sequence""",
}
"""A phrase anywhere in a heading. Of two meanings, the one that stands first here wins."""

VALUES = {
    "none": """none; nothing; no; n a; na; nil; null; none yet; none currently; currently none; none known; none so far;
        none identified; none at this time; none at present; none right now; none active; none open; none blocking;
        not applicable; empty; none recorded; nothing yet; none noted; none remaining; none outstanding;
        nothing pending; none for now; not blocked; all clear""",
    "done": """done; complete; completed; finished; fixed; resolved; shipped; merged; closed; implemented; all done;
        validated; landed; addressed; remediated; fully done; already done""",
    "open": """pending; todo; to do; not started; open; planned; not done; deferred; queued; next; remaining;
        incomplete; not executed; not yet started; not yet; not complete; not implemented; upcoming""",
    "in_progress": """in progress; wip; partial; partially done; partially complete; doing; started; ongoing; active;
        almost done; half done; in review""",
    "blocked": "blocked; on hold; waiting",
    "pass": "pass; passed; passing; passes; ok; green; clean; success; successful; succeeded; verified; true; yes",
    "fail": "fail; failed; failing; fails; failure; red; broken; error; false",
    "not_run": "not run; notrun; skipped; skip; untested; not tested; unverified; not verified; not yet run",
    "group": """immediate; immediately; short term; medium term; mid term; long term; near term; longer term; high;
        medium; low; high priority; medium priority; low priority; lower priority; critical; important; optional;
        urgent; later; nice to have; must do; should do; must have; this week; today; soon; p0; p1; p2; p3; other;
        general; minor; major; required; recommended; then; after that; priority; first; immediate priority;
        highest priority; top priority; quick wins; stretch""",
    "lead_in": """priority order; in order; order; in priority order; steps; sub steps; sketch; in this order; details;
        scope; tasks; pick one; choose one""",
    "ban": "do not; dont; donts; not to do; what not to do; never; avoid; things to avoid; do not touch; dont touch",
}
"""A whole value or cell."""

COLUMNS = {
    "headline": """name; title; task; text; content; decision; description; action; blocker; issue; risk; question;
        summary; item; check; step; what; path; file""",
    "state": "status; state; result; outcome; done; progress; verdict",
    "command": "command; commands; command evidence; cmd; how",
    "facet": """why; rationale; reason; impact; fix; symptom; symptoms; problem; solution; cause; root cause;
        workaround; priority; effort; estimate; estimated time; estimated effort; time; location; files; goal;
        objective; context; resolution; mitigation; trade offs; tradeoffs; tradeoff; alternatives; steps; acceptance;
        error; severity; owner; files to modify; why it failed; expected; actual; evidence; chosen; choice; scope;
        approach""",
    "kind": "category",
    "index": "id; no; num; number; index",
}
"""A table's column, a key of an object that is one item, or a label in the details of one."""

WORDS = {
    # At either end of a heading these add nothing: `Latest lint results` is about lint.
    "filler": """current latest last known key final other additional main more immediate the status state results
        result report items list log summary""",
    # A name of open work, decisions or warnings keeps its meaning after these, as a label and a key too.
    "modifier": """recommended suggested proposed exact concrete immediate locked key main major notable current active
        known other additional new potential possible optional""",
    # With one of these, "changes", "fixes" and "tests" are yet to be made.
    "wanted": "needed required proposed suggested recommended planned",
    # After one of these, "setup" is work to do and no manual.
    "owed": "pending remaining outstanding unfinished deferred needs awaiting",
    # One of these and a word for work make a list of tasks: `Recommended execution plan`, `Open housekeeping items`.
    "ahead": "open required optional priority manual recommended suggested proposed planned future immediate",
    "work": """plan roadmap scope order steps work action actions items task tasks ideas options instructions path
        sequence approach""",
    "resume": "resume",
    "learnings": "context know",
    # "What has not been built" is the opposite of its cue.
    "negation": "not never isnt wasnt hasnt havent didnt nicht não не",
    "condition": "once when after if until before not what to",
    "article": "the a an your our",
    # Only in the plural do these head a list.
    "singular": "issue problem question challenge bug file artifact reference command link",
    # With a subject after it, such a heading is one item: `Decision 2: cents`.
    "one": "blocker blocked decision issue risk bug problem gotcha adr error",
    # The first word of an item that is work to do.
    "task": """add address apply clarify diagnose enhance evaluate expand explore expose generate harden introduce
        populate rebuild reproduce audit build bump clean commit complete configure confirm consider continue convert
        create decide define delete deploy design document enable ensure execute extend extract finalize finish fix
        handle implement improve integrate investigate merge migrate move optimize polish port publish push redeploy
        refactor release remove rename replace resolve revalidate review revoke rewrite submit rotate ship split test
        update upgrade validate verify wire write""",
    # These start an order too, but as often a step of a manual.
    "order": """ask begin check discuss follow get install make open plan prepare read record rerun restart resume run
        send set start try wait""",
    "past": "built rebuilt made ran wrote rewrote found",
    # These look like the past tense, but report no finished work.
    "unfinished": """needed required started blocked paused stopped planned deferred queued proposed expected failed
        attempted tried proceed speed embed advanced suggested recommended estimated""",
    # A title that has only these words says nothing about the work.
    "generic": """handoff handoffs hand off handover session sessions notes note state status checkpoint checkpoints
        next continue here current latest active context progress log document doc summary guide quick start resume
        point continued resumed continuation continuity ledger agent ai claude code codex project development dev work
        auto for the of to end prompt plan whats what s scratchpad remember memory bank clean dirty update updated last
        final new steps file md txt morning afternoon evening night late am pm utc part day tasks todo todos compact
        full complete sesión sessão próxima naechste nächste prochaine de la da notas сессия сессии заметки cont contd
        continuing from previous prior d instructions execution accomplishments pausada pausa trabalho contexto
        quickstart prossima per para reached pickup pick up where we left template inter sesion stand morgens abends für
        die sitzung mattina sera madrugada manhã tarde noite sessao sessione 세션 작업 인계 파일 ponto retomada 다음
        세션 가이드 会话进度保存 eod onward onwards tracker""",
}
"""Single words, by the part that they play."""
