"""Masking secrets, while code, commit ids, hashes, paths and prose about secrets stay readable.

A secret is known by its issuer's shape, by looking random, or by its label together with its value. No repetition is
nested or unbounded before a match can fail, so one enormous line costs linear time.
"""

import re
from collections.abc import Callable, Iterator
from functools import cache
from itertools import pairwise

from bearings.formats.patterns import lazy_regex

MASK = "[masked]"

_ISSUED = (
    r"(?:AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{16}",  # AWS
    r"gh[pousr]_[A-Za-z0-9]{16,}|github_pat_\w{20,}|gl(?:pat|rt|dt|ptt)-[\w-]{16,}",  # GitHub, GitLab
    r"sk-(?:ant|proj|or|svcacct|admin|live|test)-[\w-]{8,}|sk-(?=[\w-]{0,200}?[A-Za-z0-9]{16})[\w-]+",  # Model APIs
    r"[sr]k_(?:live|test)_\w{10,}|whsec_\w{16,}",  # Stripe
    r"(?:xox[a-z]|xapp)-[\w-]{10,}",  # Slack
    r"AIza[\w-]{30,}|ya29\.[\w.-]{20,}|GOCSPX-[\w-]{16,}",  # Google
    r"(?:npm|hf|gsk|r8|sbp|shpat|dop_v1|lin_api)_[A-Za-z0-9]{24,}|pypi-AgE[\w-]{20,}|hvs\.[\w-]{20,}",
    r"SG\.[\w-]{16,}\.[\w-]{16,}|AGE-SECRET-KEY-\w{20,}|\d{8,10}:AA[\w-]{30,}",  # SendGrid, age, Telegram
    r"eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*",  # JSON Web Tokens
)
_PASSWORD = r"pass(?:word|wd|phrase)|(?<=_)(?:pass|pwd|pw)(?![a-z])|密码|密碼|パスワード|비밀번호"
_SECRET = (
    r"secret(?:[ _-]?key)?|密钥|密鑰|(?:api|access|private|account|auth|signing|encryption|master|license)[ _-]?key|"
    r"(?:api|access|auth|refresh|session|bearer|bot)[ _-]?token"
)
# As often as not these name something harmless: `pad_token`, `STORAGE_KEY`, `credentials: "include"`.
_DOUBTFUL = r"token(?!i[sz])|credentials?|(?<=_)key(?![a-z])"
_LABEL = rf"(?:(?P<password>{_PASSWORD})|(?P<sure>{_SECRET})|{_DOUBTFUL})(?P<suffix>[a-z0-9_-]{{0,40}}+)"
_ASIDE = r"(?P<aside> \([^()\n]{1,40}\)| (?:for|of|on|in|to) [\w ./@-]{1,40}?)?"
_SIGN = r"""["'`*\]]{0,3}(?P<sign>[ \t]{0,40}+(?::=|=>|[=:：—·→]|\|(?= ))(?:\*\*)?[ \t]{0,40}+| is:? )(?!=)"""
_VALUE = r"""(?P<secret>"[^"\n]{1,400}"|'[^'\n]{1,400}'|`[^`\n]{1,400}`|[^\s"'`|][^\s"'`]{0,2000}+)"""

# A variable, a placeholder, a call, a link or a file: it says where the secret is, not what it is.
_STAND_IN = lazy_regex(
    r"[\w-]{0,12}(?:\.\.\.|…)$|"
    r"\$[A-Z_{(]|%\w+%|[<{\[(*…]|~?\.{0,2}/[\w.-]+/|\w+://|[A-Za-z_][\w.:]*[(\[]|[a-z_]+(?:\??\.[A-Za-z_]+)+!?$|"
    r"[\w./-]+\.(?:env|json|ya?ml|toml|md|py|[jt]sx?|go|rs|rb|pem)(?::\d+)?$|[A-Z][A-Z\d]*(?:_[A-Z]+\d{0,2})+$|"
    r"(?i:(?:true|false|none|null|nil|undefined|yes|no|on|off|todo|tbd|fixme|wip|n/a|done|ok|str|string|required|"
    r"optional|set|unset|missing|unchanged|rotated|hashed|redacted|pending|working|works|broken|fixed|implemented|"
    r"complete|completed|enabled|disabled|configured|same|empty|include|omit|x{3,}|your[\w -]*)$)"
)
# Words, names in code, amounts, dates, versions and abbreviations such as SHA-256.
_ORDINARY = lazy_regex(
    r"_*[^\W\d_][a-z]*(?:[-_/.+][A-Za-z][a-z]*|[A-Z]{1,4}[a-z]+)*[A-Z]{0,4}(?:[-_.]?v\d)?|[A-Z]+(?:[-/][A-Z]+)*(?:-?\d{1,4})?|"
    r"[A-Za-z]+\d?(?:/[A-Za-z]+\d?)+|[~≈]?[\d,.]{1,9}[a-zA-Z%]{0,7}|[\d:./-]+|[^\x00-\x7f].*|.* .*"
)
_ABOUT_A_SECRET = lazy_regex(
    r"(?i)(?<![a-z])(?:file|path|dir|url|uri|endpoint|name|id|ids|arn|ref|type|kind|env|var|header|field|label|prefix|"
    r"length|len|min|max|size|count|limit|ttl|age|expiry|expires|timeout|policy|reset|hash|algorithm|enabled|required|"
    r"provider|store|storage|mode|method|source|version|commit)(?![a-z])"
)
_HARMLESS_NAME = lazy_regex(r"(?i)(?:storage|cache|sort|primary|partition|foreign|public|query|meta|pad|[be]os|unk)_$")
_WORD_EDGE = lazy_regex(r"(?<=[a-z])(?=[A-Z])")
_SECRET_COLUMN = lazy_regex(rf"(?i)[\w *]{{0,30}}(?:{_PASSWORD}|{_SECRET}|token)[ *]*")


def masked(text: str) -> str:
    for pattern, is_secret in _rules():
        pieces, done, position = [], 0, 0
        while match := pattern.search(text, position):
            # A value that is no secret may itself be the label of one.
            position = match.start("secret") if match.start("secret") > match.start() else match.end()
            if is_secret(match):
                pieces += [text[done : match.start("secret")], MASK]
                position = done = match.end("secret")
        text = "".join([*pieces, text[done:]])
    return "\n".join(_with_columns_masked(text.split("\n"))) if "|" in text else text


@cache
def _rules() -> list[tuple[re.Pattern[str], Callable[[re.Match[str]], bool]]]:
    """Compiled on first use, as an idle hook seldom masks anything."""
    private_key = (
        r"(?P<secret>-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----"
        r"(?:(?>(?:(?!-----)[\s\S]){0,16000})-----END [A-Z ]{1,50}-----|(?>(?:[\s>]++[\w+/=]{16,}+)*)))"
    )
    rules: list[tuple[str, Callable[[re.Match[str]], bool]]] = [
        (private_key, bool),
        (rf"(?a)(?<![\w-])(?P<secret>{'|'.join(_ISSUED)})", bool),
        # What follows a port is a path, though it may hold an @.
        (r"://[^\s:/@]{0,200}+:(?!\d{1,5}[/?#])(?P<secret>[^\s@]{1,200}+(?:@[^\s@/]{1,100}+(?=@))?)@", _is_literal),
        (r"(?:hooks\.slack\.com/services|discord(?:app)?\.com/api/webhooks)/(?P<secret>[\w/-]+)", bool),
        (r"(?i)authorization[\"']?: ?[\"']?(?:basic|bearer|token) (?P<secret>[\w.~+/=-]{8,})", _is_literal),
        (r"(?i)\bbearer (?P<secret>[\w.~+/=-]{12,})", _is_no_word),
        (r"\bcurl [^\n]{0,200}?(?:-u|--user) [\"']?[^\s:]{1,100}:(?P<secret>[^\s\"'`]+)", _is_literal),
        (rf"(?i)--(?:[a-z]{{1,20}}-)?(?:{_PASSWORD}|{_SECRET}|{_DOUBTFUL}) (?!-){_VALUE}", _is_no_word),
        (rf"(?i){_LABEL}{_ASIDE}{_SIGN}{_VALUE}", _is_labelled),
        # Slashes are allowed only at the length of an AWS secret key, or paths would be taken for base64.
        (r"(?a)(?<![\w+/.-])(?P<secret>[A-Za-z0-9+/]{40})(?![\w+/-]|\.\w)", _is_random),
        (r"(?<![A-Za-z0-9+])(?P<secret>[A-Za-z0-9+]{32,}={0,2})", _is_random),
    ]
    return [(re.compile(pattern), is_secret) for pattern, is_secret in rules]


def _is_labelled(match: re.Match[str]) -> bool:
    """A value that is no word is a secret under any label. A word is one only where it is plainly assigned to one."""
    suffix, sign, value = _WORD_EDGE.sub("_", f"a{match['suffix']}")[1:], match["sign"], _bare(match["secret"])
    if _ABOUT_A_SECRET.search(suffix) or not _is_literal(match):
        return False
    if _is_no_word(match):
        return True
    before = match.string[max(0, match.start() - 12) : match.start()]
    after = match.string[match.end() : match.end() + 1]
    if suffix[:1].isalpha() or match["aside"] or re.search(rf"(?i){_PASSWORD}|{_SECRET}|token|key", value):
        return False
    is_setting = sign == "=" and (match[0][0].isupper() or match["suffix"] == "") and not _HARMLESS_NAME.search(before)
    if not (match["password"] or match["sure"]):
        return is_setting and match[0][:3].isupper() and len(value) >= 6
    is_quoted = match["secret"][0] in "\"'" and sign.strip() in ("=", ":", ":=", "=>")
    is_field = bool(match["password"]) and sign.strip("* \t") in (":", "：") and after in ("", "\n")
    return is_setting or is_quoted or is_field


def _is_literal(match: re.Match[str]) -> bool:
    return any(map(str.isalnum, value := _bare(match["secret"]))) and not _STAND_IN.match(value)


def _is_no_word(match: re.Match[str]) -> bool:
    return _looks_made_up(_bare(match["secret"]))


def _looks_made_up(value: str) -> bool:
    return len(value) >= 6 and not _STAND_IN.match(value) and not _ORDINARY.fullmatch(value[:100])


def _is_random(match: re.Match[str]) -> bool:
    """Random text switches between capitals, small letters and digits far more often than a name does."""
    text = match["secret"]
    kinds = [(letter.isupper(), letter.isdigit()) for letter in text if letter.isalnum()]
    switches = sum(left != right for left, right in pairwise(kinds))
    in_words = sum(map(len, re.findall("[A-Z]?[a-z]{3,}", text)))
    return len(set(kinds)) == 3 and switches > len(text) * 0.4 and in_words < len(text) * 0.55


def _with_columns_masked(lines: list[str]) -> Iterator[str]:
    """In a table, a column's heading labels every cell below it."""
    columns: list[int] | None = None
    for line in lines:
        cells = line.split("|")
        if len(cells) == 1:
            columns = None
        elif columns is None:
            columns = [number for number, cell in enumerate(cells) if _SECRET_COLUMN.fullmatch(cell)]
        else:
            secret = [number for number in columns if number < len(cells) and _looks_made_up(_bare(cells[number]))]
            line = "|".join(f" {MASK} " if number in secret else cell for number, cell in enumerate(cells))
        yield line


def _bare(value: str) -> str:
    value = value.strip().rstrip(",;:)*")
    return (value if value.endswith("...") else value.rstrip(".")).strip("\"'`")
