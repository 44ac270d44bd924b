"""How a sentence or a title shows what it is about, as regular expressions. They are compiled when first needed.

Text is matched in lower case, without its bullet, bold and backticks.
"""

from bearings.formats.patterns import lazy_regex

_CHECK = (
    r"(?:tests?|specs?|suites?|dry run|smoke|e2e|uat|ci|checks?|checker|builds?|compiles|compilation|lint(?:er|ing)?"
    r"|gates?|hooks|jobs|type-?check(?:s|ing)?|(?:re-)?verifi(?:cation|er)|typescript|tsc|mypy|ruff|clippy"
    r"|eslint|pytest|vitest|jest|playwright|shellcheck|testes|pruebas|тест\w*|сборка)"
)
_PASSED = (
    r"(?:pass(?:e[sd]|ing)?(?! (?!(?:all|with|on|in|at|and|for|after|under|across|now|again|when|but|\w+ly)\b)[a-z])"
    r"|green|clean(?:ly)?(?! up)|without errors|ok|succe(?:eds|eded|ssful\w*)|exit(?:s|ed)? 0|verdes?|grün"
    r"|pasa(?:n|ron|ndo)?|pass(?:am|aram|ou|ando|ent)|bestanden|проход\w+|прош\w+|зел[её]н\w+)\b"
)
# A report is the subject of its clause: "the page that says their build passed" is none.
_CLAUSE = r"(?:^\W*|(?<=[,;:(—–+|·] )|(?<=\()|(?<= and )|(?<= with )|(?<= - ))"
_WORD = r"(?:(?!their|your|whose|that|to )[\w./:'-]++ )"
_SESSION = "session|sesi[oó]n|sessão|sitzung|сессия|会话|會話|セッション|세션"
_SEEN = r"(?:verified|tested|validated)"
_BAN = r"(?:do not|don't|never(?!-| \w+(?:[^su]s|[^e]ed)\b| (?:ran|seen|been|built|got|had|made)\b))"

OPENINGS = {
    "report": (
        rf"(?:\w+ly |re-?|live[ -]|smoke[ -])?{_SEEN}\b(?! (?:features?|sources?)\b)",
        r"[\w./:-]+ [\w./: -]{1,60} (?:passe[sd]|succeed(?:s|ed))(?:$|[.,;]| \()",
        r"tests?\W{1,4}\d\d++(?! [a-z]|\+)",
    ),
    "verdict": (
        r"(?:all )?(?:pass(?:ed|ing)?|fail(?:ed|ing)?|success|tested|verified|apro[vb]ado|通[过過]|合格|통과)"
        r"(?:$|\W{2}|[:：(])",
    ),
    "wish": (
        r"(?:never|do not|don't|check|run|verify|confirm|keep|get|wrote|added|write|add|fix|update|merge|commit|deploy)"
        r" (?!\w+ed\b|.*[,;(—] ?(?:all|\d))",
    ),
    "warning": (
        rf"(?:{_BAN}|avoid|beware|(?:be )?careful|watch out|heads[ -]up|blocked (?:on|by))\b",
        r"(?:\w+ )?(?:warning|caution|caveat|gotcha|pitfall|limitation|quirk)(?: \w+){0,2}: \S",
        r"(?:important(?: \w+)?|risk): \S|critical(?: \w+){0,2}: .*\b(?:must|never|not|always)\b",
        rf"[^:.]{{0,30}}(?:note|rule|reminder)(?: is)?: {_BAN} ",
        r"known(?:[ \w-]{0,20} (?:issue|bug|gap)s?\b[^:]{0,40})?: \S",
        r"(?:nunca|jamais|niemals|никогда|нельзя|cuidado|ojo|atenção|achtung|vorsicht|ne (?:pas|jamais))\b",
        r"(?:no|não) (?:borrar|tocar|usar|editar|subir|cambiar|apagar|mexer|alterar|rodar)\b",
    ),
    "aim": (r"(?:\w+ ){0,3}(?:target|goal|success criteri\w+): ",),
    "caution": (r"(?:always|make sure|remember)\b",),
    "task": (
        r"(?:todo|pending|action (?:needed|required)|follow-?up|not (?:yet )?done"
        r"|left to do)\b[^:.]{0,20}: \S",
        r"(?:still (?:open|to do|needed)|future work|remaining|next(?: up| session| steps?| task| phase)?(?! \w))\b"
        r"[^:.]{0,50}: (?!\d|none|n/a)\S",
        r"(?:the )?next (?:agent|session) (?:should|must|needs to) |your (?:job|task) is to ",
        r"(?:the )?(?:\w+ )?next (?:step|task|thing|action|move|phase)s? (?:is|are|should|will|would)\b",
    ),
    "decision": (
        r"(?:\w+ ){0,3}(?:decision|decided|chosen|locked|pivot)\b(?! (?:need|requ|pend|point))[^:.]{0,30}: \S",
    ),
    "person": (r"(?:the )?user (?:must|needs to|to)\b|human[:)\]]",),
    "note": (r"(?:\w+ ){0,2}note:",),
    "log_entry": (r"\d{4}[-/.年]",),
    "past": (
        r"[\W\d]*+(?:previous(?:ly)?|prior(?! art)|earlier|older|old|past|archived?|historical|superseded)\b",
        r"[\W\d]*+(?:session |handoff )?history\b|历史|歷史|之前|過去|以前|前回|이전|지난",
    ),
    "step": (r"(?:step|option|task) \d",),
    "blocking": (r"blocker\W{0,4}:",),
    "advisory": (r"(?:confirmed|answered|info|low|fyi)\W{0,2}:",),
    "pointer": (
        r"(?:see|refer to) (?:also )?(?:\S+[./]\S+(?: [^.;]{0,60})?|.{1,60} (?:above|below|section\b.*))\.?$",
        r"for [^,.]{1,40},? see |read this (?:file|doc|handoff)",
    ),
    "figure": (r"[^:]{1,40}:(?!\d)\W*\d[\d\W]*(?:\([^()]*\))?$",),
    "orientation": (r"(?:re-?)?(?:read|open|cd|navigate|load|paste|share|say|tell|activate|git|check (?:git|out))\b",),
    "boilerplate": (
        r"decisions are logged in|recent decisions affecting|full (?:decision )?log in|do not proceed until",
        r"next agent:|these are not suggestions|(?:last )?updated:|patterns discovered through|this file tracks",
    ),
    "preamble": (
        r"this (?:\w+ )?(?:file|document|doc|note|handoff|section)\b|hand-?off document\.|updated (?:at|after|every) ",
        r"read this|purpose[:.] |status values|paste |use this |for [^,.]{1,40},? see |\d{4}-\d\d-\d\d\b.{0,80}[^.。]$",
        r"read (?:\S+ first|in order|alongside)|(?:the )?single source of truth|context for |(?:pick up|resume) here",
        r"(?:created|written) \d{4}|(?:copyright )?\d{4} .*rights reserved|this is the \w* ?hand-?off|each agent ",
        r"(?:what|why|where|how) [\w' ,]{1,40}$|(?:este|esse) (?:arquivo|archivo|documento)|ce (?:fichier|document)",
    ),
    "over": (r"(?:\w+ ){0,2}[\w.-]+ (?:is|are) (?:now |fully )?(?:complete|done|finished)[.!]$",),
    "idle": (
        r"(?:\w+ complete\. )?no (?:immediate |further )?action (?:is )?(?:needed|required)\W*$",
        r"(?:await|wait(?:ing)? for|awaiting) (?:the )?(?:user's |user |new |next |further ){1,3}"
        r"(?:direction|instruction|request|task|input|prompt)s?(?: from the user)?(?:;|\W*$)",
        r"(?:if|when) (?:resuming for|the user (?:requests|has|asks for)) (?:new|more) work",
    ),
}
"""How a text of each kind may start, after any signs."""

SIGNS = {
    "report": (
        rf"{_CLAUSE}{_WORD}{{0,4}}{_CHECK}\b(?!\.md)(?:[^.;]|\.\d|\./\.\.\.){{0,30}}?(?<![\w-]){_PASSED}",
        rf"{_CLAUSE}{_WORD}{{0,2}}{_CHECK}(?: status)?[\s:—→]{{1,4}}[✓✔✅]",
        rf"(?:done —|(?:complete|executed|fixed) and(?: fully)?) {_SEEN}",
        rf"\d[\d,]*(?:/\d+)?[+%]? (?:(?:[\w-]+ ){{0,3}}{_CHECK} (?:\w+ )?)?(?:pass(?:ed|ing)?|green)\b"
        r"(?<!\d pass(?= \w))",
        rf"(\d+)/\1 (?:[\w-]+ ){{0,2}}(?:{_CHECK}|must-haves|truths|criteria|{_PASSED})|passed \d+(?:/| of )\d",
        rf"{_CHECK}:? (?:\w+ )?(?:\d+/\d+\b|(?:0|no|zero) (?:errors|warnings|failures))|ci-green",
        rf"{_CLAUSE}(?:0|no|zero) (?:(?:type|ts|lint|build|compil\w+|typescript) )+errors|automated verification:",
        rf"(?:all|both|manually) (?:\w+ ){{0,2}}(?<!and ){_SEEN}\b|(?<=[-—:] )pass(?:ed|ing)?\W*$",
        rf"{_SEEN} (?:by|with|via|in|on|working|live|locally|manually|end.to.end|against)\b",
        r"(?:not|\w+n't|never)(?: yet| been| \w+ly){0,3} (?:\w+-)?(?:tested|verified)\b|not yet (?:run|executed)\b",
        r"no \w+ (?:was|were|has been) run\b|successfully (?:tested|built|compiled)|(?:builds|compiles) successfully",
        r"(?:is|are|still|remains?) un(?:tested|verified)\b",
        rf"{_CLAUSE}(?:there are )?\d+ (?:[\w-]+ ){{0,2}}(?:test failures?|tests? (?:are |still )?fail)",
        rf"{_CLAUSE}(?:there are )?\d+ failing (?:\w+ )?tests?",
        rf"{_CLAUSE}{_WORD}{{0,2}}(?:ci|build|tests?|suite|lint) (?:is |are |still |currently ){{0,2}}"
        r"(?:fail(?:s|ing)|red)\b",
    ),
    "wish": (
        r"^(?:after|none)\b|criteria:|to be\b",
        r"(?:until|once|if|unless|when|whether|only after|wait for|should|must(?!-)|rather than|will|would)\b",
        r"(?:ensures?|make sure|expect(?:ed)?|no-go|target(?=:)|\d+/\d+ features)\b",
    ),
    "excuse": (r"(?:fix\w*|add\w*|wrote|written|tdd|because|resolved|was|were|expected|features?)\b",),
    "test_command": (r"(?:test|pytest|unittest|vitest|jest|typecheck|tsc|lint|clippy|mypy|check|verify|build)\b",),
    "warning": (
        r"(?:must never|will (?:break|fail|error|crash|overwrite|not (?:run|work)))\b",
        rf"(?<=[;—–] ){_BAN} (?!need|have|exist|know|match|work)",
    ),
    "caution": (
        r"(?:must|cannot|can't|won't|don't|do not|never|shouldn't|should not|otherwise|only works|beware|careful)\b",
        r"(?:may|might|can|could|would|will) (?:also |still )?(?:not|fail|break|error|need|require|cause|hang|crash)\b",
        r"(?:does|is|are|has|have)(?: not|n't) (?:yet|been|work|support|exist|auto|available|installed|configured|set)",
        r"(?:fails|breaks|crashes|hangs|overwrites|corrupts|leaks|times out|requires|silently|needs?|(?<!to )avoid)\b",
        r"(?:broken|stale|outdated|deprecated|hard-?coded|unreliable|unstable|insecure|unsafe|misleading|flaky)\b",
        r"(?:pre-?existing|unverified|untested|trap|footgun|quirk|gotcha|caveat|pitfall|workaround|limitation)\b",
        r"(?:not (?:committed|pushed|deployed|supported|safe|enough)|race condition|mismatch|fragile)\b",
        r"(?:is|are) (?:\w+ ){0,2}(?:down|behind|missing|unavailable|unreachable|disabled|expired)\b",
    ),
    "trouble": (r"(?:broken|fails?|failing|bug|crash\w*|flaky|block(?:ed|s)|cannot|can't|doesn't|does not|errors?)\b",),
    "task": (
        r"still (?:needs?|has|have) to\b|remains? to be\b|(?:is still|are still|remains?) (?:pending|outstanding)\b",
    ),
    "person": (
        r"human[ _-](?:action|verif|review)",
        r"(?:await(?:s|ing)|waiting (?:on|for)|needs?|requires?) (?:the |a )?(?:user|human)\b"
        r"(?![ -](?:auth|id|interface|table|model|account|readable))",
    ),
    "log_entry": (rf"{_SESSION}|hand-?off|checkpoint|update\b",),
    "past": (r"(?:archived|superseded|obsolete|historical|outdated|previous session)\W*$",),
    "lead_in": (r"(?:are|is|were|to|on|includes?|follows|following(?: \w+){0,2}):$",),
    "list": (r"(?:in (?:this )?order|the following|one of)\b",),
    "blocking": (r"blocking: true",),
    "advisory": (
        r"non-?blocking|not (?:a |currently )?block(?:er|ing)|severity: \W{0,4}advisory|blocking: false",
        r"(?:minor|cosmetic)\b",
    ),
    "reservation": (r"(?:but|however|(?:al)?though|except|caveat|watch|must|note(?: that|:))(?!\w)",),
    "negation": (r"(?:not?|never|avoid)\b|\w+n't\b",),
    "stage": (r"(?:phase|priority|stage|wave|sprint|milestone|week|fase|этап)\b",),
}
"""What a text of each kind may hold anywhere. A match starts where a word does."""

OUTCOMES = (
    *("pas", "green", "clean", "ok", "succe", "exit", "verifi", "test", "validat", "fail", " red", "/", "not yet"),
    *("error", "warning", "coverage", "verde", "bestanden"),
)
"""A report in ASCII has one of these in it, which is much quicker to tell than whether it is one."""

OTHER_SCRIPTS = {
    "report": r"(?:test|ci |测试|測試|テスト|테스트|체크|检查|檢查|编译|編譯|构建|ビルド|빌드|\d/\d)[^。]{0,20}?"
    r"(?:全通|(?<!未)通[过過]|全[绿綠]|緑|パス|成功|合格|통과|성공)|(?:验证|驗證|验收|联调)通[过過]|已[验驗][证證]"
    r"|確認済|[验驗][证證]了"
    r"|(?:测试|測試|テスト|테스트)[^。]{0,30}(?:正常|✅|정상)|通过率|通[过過](?:了)?(?:测试|測試)|未[验驗][证證收]",
    "wish": "需要|必须|必須|确保|確保|应该|해야",
    "warning": r"^\W{0,3}(?:⚠|🚨|❗|不要(?![なにのでとだ])|(?:注意|警告|주의)[:：])|切勿|절대|严禁",
    "caution": "不要(?![なにのでとだ])|不能|必须|必須|务必|注意|禁止|しないこと|금지|주의|반드시|절대|不可|无法"
    "|無法|否则|不支持"
    "|できない|てしまう|불가",
    "reservation": "但|ただし|다만",
}
"""More `SIGNS`, tried only on text that is not ASCII."""

SESSION_NUMBER = lazy_regex(rf"(?:{_SESSION}|round|iteration|day) ?#?(\d{{1,4}})(?![-/.]?\d)")
"""In a heading."""
