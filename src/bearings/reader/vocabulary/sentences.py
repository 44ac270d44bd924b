"""How a sentence shows what it is about, as regular expressions.

A sentence is matched in lower case, without its bullet, bold and backticks.
"""

PLAIN = {
    "remaining": (
        r"(?:todo|action (?:needed|required)|follow-?up|not (?:yet )?done|deferred|left to do)\b[^:.]{0,20}: \S",
        r"(?:still (?:open|to do|needed|missing)|future work)\b[^:.]{0,20}: \S",
        r"open: (?!http|localhost)[a-z]+ |next (?:after|once|up)\b[^:.]{0,25}: \D",
        r"(?:the )?next (?:agent|session) (?:should|must|needs to) ",
    ),
    "decisions": (
        r"(?:[\w']+ ){0,2}decisions?(?: \([^()]{0,30}\))?: \S",
        r"(?:we|i|(?:the )?(?:user|owner)) (?:decided|chose) |[^:.]{0,40}(?: chosen|\((?:locked|decided)\)): \S",
    ),
    "risks": (
        r"(?:⚠|🚨|❗|(?:do not|don't|avoid|beware|(?:be )?careful|watch out)\b|blocked (?:on|by) )",
        r"never (?!\w+(?:[^su]s|[^e]ed)\b)",
        r"(?:critical|important|warning|caution|caveat|gotcha|pitfall|risk|conflict): ",
        r"heads[ -]up\b",
        r"[^:.]{0,30}\b(?:note|rule|reminder)(?: is)?: (?:do not|don't|never) ",
        r"known(?: issue| bug| limitation)?: |(?:\w+ )?(?:issue|bug|problem) (?:found|identified|discovered): ",
        r".{0,300}(?:[;—–] |: )(?:do not|don't|never) (?!\w+(?:[^su]s|[^e]ed)\b|need|have|exist|know|match|work|re)",
        r"(?:nunca|jamais|niemals|никогда|нельзя|cuidado|ojo|atenção|achtung|vorsicht|ne (?:pas|jamais))\b",
        r"(?:no|não) (?:borrar|tocar|usar|editar|subir|cambiar|apagar|mexer|alterar|rodar)\b",
        r"(?:不要(?![なにのでとだ])|切勿|절대|注意[:：])",
    ),
}
"""Its first words say so outright, and it is listed even beside a list of the file's own."""

_CHECK = (
    r"(?:tests?|specs?|suites?|smoke|e2e|uat|qa|ci|checks?|checker|build|compil(?:e|ation)|lint\w*|type-?checks?|gates?"
    r"|jobs|harness|dry[ -]run|verification|tsc|mypy|ruff|clippy|eslint|pytest|ctest|vitest|jest|playwright"
    r"|testes|pruebas|тест\w*|сборка|провер\w+)\b(?!\.md|-first)"
)
_PASSED = (
    r"(?:pass(?:e[sd]|ing)?(?! (?!all\b|with\b|on\b|in\b|at\b|and\b|for\b|after\b|\w+ly\b)[a-z])|green|clean(?:ly)?|ok"
    r"|succe\w+|exit(?:s|ed)? 0|(?<!task )(?<!plan )(?<!step )(?<!phase )\d+/\d+(?![/\w])"
    r"|verdes?|verts?|grün|pasa(?:n|ron)?|pass(?:am|aram|ou|ent)|bestanden|erfolgreich|проход\w+|прош\w+|зел[её]н\w+)\b"
)
_SEEN = r"(?:verified|tested|validated|confirmed)"

FAINT = {
    "remaining": (
        r"^(?:next(?: steps?| up| session| action)?|remaining|pending|left|open (?:items|work))\b[^:.]{0,12}: \D",
        r"^(?:the )?next (?:step|task|thing|action|session|move)s? (?:is|are|should|will|would)\b",
        r"^(?:next, |start (?:with|by) |resume (?:with|by|at|from)\b|ready to (?:plan|execute|start|begin) \w)",
        r"^(?:we |i |you )?(?:need|have) to\b",
        r"^(?:ready|waiting) for \w|needs? to be\b",
        r"still (?:needs?|has to|have to|to be|open|pending|missing|outstanding|unimplemented)\b",
        r"(?:is|are|remains?) (?:pending|outstanding|unfinished|incomplete|left to)\b|remains? to be\b",
        r"(?:not yet|\w+n't yet|yet to be) (?:been )?(?:implemented|started|done|built|written|wired|committed|merged)",
    ),
    "decisions": (
        r"^(?:rationale|trade-?off|chosen)\b[^:.]{0,12}: ",
        r"(?:decided|chose|opted|agreed (?:to|on|that|with)|settled on|went with|going with|was chosen)\b",
        r"(?:user|owner) (?:approved|declined|rejected|prefers|picked)\b",
        r"(?:deliberately|intentionally|by design|on purpose)\b",
    ),
    "validation": (
        rf"{_CHECK}[^;]{{0,50}}(?:\b{_PASSED}|[✓✔✅])",
        rf"(?:passing|passed|green|clean|\d+/\d+)\b[^.;,]{{0,30}}\b{_CHECK}",
        r"(?<!is )(?<!are )(?<!be )(?<!was )passed(?: (?:on|with|locally)\b|\W*$)|pass(?:es)? \w+ validation\b",
        r"^\W*(?:\w+ly |re-?|smoke[ -])?(?:tested|verified|validated|passed:)",
        rf"(?<=\()verified\b|(?:live|smoke|browser)-(?:tested|verified)\b|smoke[ -]tests? (?:\w+ )?{_SEEN}\b",
        rf"{_SEEN} (?:\w+ly\b|working|live|headless|end.to.end|byte|(?:in|on|with|via|by|against) |to (?:\w+ly|work))",
        r"(?:was|were|been|all(?: \w+){0,3}|both \w+|manually|fully) (?:tested|verified|validated)\b",
        r"\d\d+ (?:[a-z0-9-]+ ){0,2}(?:tests|specs|testes|pruebas|тест\w+)\b(?! (?:to|for|needed|remain|left))",
        r"\d+ passed\b|\d+/\d+ (?:green|pass|ok\b)|(?:0|no|zero) (?:\w+ )?(?:errors|warnings|failures|regressions)\b",
        r"(?:builds|compiles) (?:clean|success|with)|green on\b|(?:is|are) green\b|all[ -](?:green|passing)\b",
        r"(?:(?<!do )not|(?:has|have|was|were|is|did)n't|(?:was|were) never|never been)(?: yet| been| \w+ly){0,3}"
        r" (?:\w+-)?(?:run|tested|verified|validated)\b",
        r"un(?:tested|verified)\b",
        r"\d+(?:/\d+)? (?:[\w-]+ )?(?:must-haves|truths|requirements|criteria)\b[^.;]{0,30}(?:verified|satisfied|met)",
        r"\d+/\d+ (?:[\w-]+ )?(?:must-haves|truths)\b|(?:verified|validated)\W{1,3}\d+/\d+",
    ),
    "risks": (
        r"^(?:note: |(?:make sure|remember to|always|(?:\w+ )?only (?:in|on|via|with|from|after))\b)",
        r"(?:(?<=[:;—–-] )|(?<=\())(?:do not|don't|never|avoid|make sure|remember to|always) ",
        r"(?:must (?:not|never|be)|cannot|can't|(?:won't|does not|doesn't) (?:work|support))\b",
        r"(?:gotcha|caveat|pitfall|workaround|flaky|fragile|silently|limitation|bitten|be aware)\b",
        r"(?:is|are) (?:\w+ly )?(?:prohibited|forbidden)\b",
        r"(?<!no )(?<!low )(?:(?:risk|concern)(?:[,.:]|$| of | that | is )|known (?:issue|bug)\b)",
        r"(?:real|main|big|biggest|high|major|security) [\w/]{0,10}(?:risk|concern)",
        r"(?:is|are|remains?|still|currently) (?:an? )?(?:\w+ )?(?:blocker|blocked|blocking|broken|failing)\b",
        r"(?:blocked|waiting) (?:on|by|until)\b|will (?:fail|break|crash|lose|overwrite)\b",
        r"(?:ask|check|confirm)(?: \w+){0,2} before \w+ing\b",
    ),
    "cautions": (
        r"(?:must|cannot|can't|won't|don't|do not|shouldn't|should not|otherwise|only works|beware|careful)\b",
        r"(?:may|might|can|could|would) (?:also |still )?(?:not|fail|break|need|cause|hang|crash|corrupt)\b",
        r"may be \w+ed\b|is (?:incorrect|wrong|mandatory)\b|easy to (?:forget|miss|break)|(?<=[—–;] )watch ",
        r"not (?:\w+[ -])?(?:tested|verified)\b",
        r"(?:does|is|are|has|have)(?: not|n't) (?:yet|been|work|support|exist|available|installed|configured|set)",
        r"(?:fails|breaks|crashes|hangs|overwrites|corrupts|leaks|times out|gets? (?:killed|wiped|truncated|lost))\b",
        r"(?:returns|gives|throws) (?:an? )?(?:[45]\d\d|error)\b|is (?:wiped|tight|slow)\b|before assuming",
        r"(?:broken|buggy|stale|outdated|deprecated|hard-?coded|unreliable|unstable|insecure|unsafe|misleading)\b",
        r"(?:pre-?existing|unconfirmed|unverified|untested|undocumented|case-sensitive|trap|footgun|quirk|hack)\b",
        r"(?:is|are|it's|still|currently|now|been) (?:unavailable|disabled|exposed|missing|killed|refused)\b",
        r"(?:unreachable|irreversible|expired|mismatch(?:ed)?|refuses|leaked)\b",
        r"(?<=: )(?:disabled|missing) (?!by default)|too (?:slow|large|big|small)\b",
        r"still (?:uses|cites|points|shows|says|references|contains|has|reads|returns)\b",
        r"(?:not|n't) (?:\w+ )?(?:working|committed|pushed|deployed|shared|supported|safe|enough|prove)\b",
        r"(?:race condition|rate limits?\b|data loss|out of (?:date|sync)|by hand|not evidence)",
    ),
}
"""It hints so, and is listed only if the file has no such list. A match starts where a word does.

A check whose result is known counts even beside such a list. So does a warning in a lesson, or in an item under a
heading that names no list. `cautions` are fainter still than `risks`, and fewer of them are taken.
"""

UNSPACED = {
    "remaining": "下一步|还需|仍需|尚未|待办|次は|残りは|아직|해야",
    "decisions": "决定|決定|选择了|採用|采用|하기로",
    "validation": "已验证|已驗證|验证通过|驗證通過|编译通过|构建成功|確認済|動作確認|검증.{0,12}(?:완료|정상)"
    "|빌드 ?성공|未验证|未検証|미검증|(?:通过|通過|完成).{0,8}(?:测试|測試|验证|驗證)"
    "|(?:检查|檢查|编译|編譯|构建|ビルド).{0,6}(?:通过|通過|成功)",
    "risks": "不要(?![なにのでとだ])|不能|必须|必須|务必|注意|禁止|しないこと|금지|주의|반드시",
    "cautions": "尚未|只适合|只对|不可|仅限|无法|無法|可能会|否则|不支持"
    "|できない|てしまう|恐れ|안 ?됨|불가|거부|하지 ?말|않도록",
}
"""As `FAINT`, for the languages that do not divide their words."""

_ABSENT = (
    r"^(?:[^:]{0,30}: )?(?:fixed|resolved)\b"
    r"|\b(?:no|not|nothing|none|was|were)\b.{0,30}\b(?:block|broken|pending|failing|left|known)"
)
DENIED = {
    "remaining": _ABSENT,
    "risks": _ABSENT,
    "cautions": rf"{_ABSENT}|^(?:[^:]{{0,30}}: )?(?:added|created|updated|removed|replaced|implemented)\b|no longer",
    "validation": r"\b(?:until|once|if|done when|only after|wait for|should (?:only|be|pass)|must|will|would)\b"
    r"|^(?:never|do not|don't|check|run|verify|confirm) |\b(?:after|when) [^,;]{0,30} (?:is|are) green|需要|必须"
    r"|rather than|sometimes|flaky",
}
"""What is absent or over hints at no task or risk, and a condition at no check."""

PLAN = r"(?<!test )(?<!testing )(?<!rollback )(?<!original )(?<!pricing )(?<!free )\b(?:plan|roadmap|milestones)$"
"""The title of a section whose numbered steps are work to do."""

STAGE = r"\b(?:plan|roadmap|steps?|phases?|milestones?|tasks?|priority|strategy|options?|proposed|suggested|the fix)\b"
"""In the title of a section whose orders are work to do, rather than a manual's."""

TASK_VERBS = """add address apply audit build bump clean commit complete configure confirm consider continue convert
    create decide define delete deploy design document enable ensure execute extend extract finalize finish fix handle
    implement improve integrate investigate merge migrate move optimize polish port publish push redeploy refactor
    release remove rename replace resolve revalidate review revoke rewrite rotate ship split test update upgrade
    validate verify wire write"""
"""The first word of an item that is work to do."""

ORDER_VERBS = """ask begin check discuss follow get install make open plan prepare read record rerun restart resume run
    send set start try wait"""
"""These start an order too, but as often a step of a manual."""

UNFINISHED = """need needed required started blocked paused stopped planned deferred queued proposed expected failed
    attempted tried not partly partially half proceed feed seed speed embed"""
"""With one of these words, a clause that looks like the past tense reports no finished work."""

TEST_COMMAND = (
    r"\b(?:(?:npm|pnpm|yarn|bun)(?: run)? (?:test|typecheck)"
    r"|(?:cargo|go|dotnet|swift|flutter|mix|mvn|make|deno|just|xcodebuild) test"
    r"|gradlew test|(?:m|run) (?:pytest|unittest)|npx (?:vitest|jest|playwright test))\b|^pytest\b"
)
"""A command that runs a project's tests."""
