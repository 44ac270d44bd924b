"""Masking whatever looks like a secret, while commit ids, hashes, paths and prose about secrets stay readable.

Every pattern starts at a word's edge and no repetition is nested, so one enormous line costs linear time.
"""

import re
from collections.abc import Callable
from itertools import pairwise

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
_PASSWORD = r"pass(?:word|wd|phrase)|(?<![a-z])pass(?<=_pass)|(?<=_)pwd|密码|密碼|パスワード|비밀번호"
_CREDENTIAL = (
    r"secret|token|credentials?|密钥|密鑰|(?-i:_KEY)|"
    r"(?:api|access|secret|private|account|auth|signing|encryption|master|license)[ _-]?key(?:_base)?"
)
_VALUE = r"""(?P<secret>"[^"\n]{1,400}"|'[^'\n]{1,400}'|`[^`\n]{1,400}`|[^\s"'`]+)"""
# A variable, a placeholder, a call, a link or a file: it says where the secret is, not what it is.
_STAND_IN = re.compile(
    r"\$[A-Z_{(]|%\w+%|[<{\[(*…]|\.\.\.|~?\.{0,2}/[\w.-]+/|(?i:true|false|none|null)$|(?:os|process)\.env|"
    r"https?://|[A-Za-z_.]+[(\[]|[\w./-]+\.(?:env|json|ya?ml|toml|md|py|[jt]sx?|go|rs|rb|pem)(?::\d+)?$|"
    r"[A-Z]+(?:_[A-Z]+)+$"
)
_ORDINARY = re.compile(r"[^\W\d_][a-z]*(?:[-_/][a-z]+|[A-Z][a-z]+)*|[A-Z]+|[\d,.]{1,7}[a-zA-Z%]{0,4}|[^\x00-\x7f].*")


def _always(match: re.Match[str]) -> bool:
    return True


def _is_literal(match: re.Match[str]) -> bool:
    return not _STAND_IN.match(_bare(match))


def _is_no_word(match: re.Match[str]) -> bool:
    return _is_literal(match) and len(_bare(match)) >= 6 and not _ORDINARY.fullmatch(_bare(match))


def _is_assigned(match: re.Match[str]) -> bool:
    """`TOKEN=x`, `"token": "x"` and a last word after `Password:` are values; `Token: refresh is broken` is prose."""
    as_code = match["sign"] == "=" or (match["secret"][0] in "\"'" and "is" not in match["sign"])
    ends_line = match.string[match.end() : match.end() + 1] in ("", "\n")
    as_field = ends_line and bool(match["password"]) and "is" not in match["sign"]
    return _is_literal(match) if as_code or as_field else _is_no_word(match)


def _is_random(match: re.Match[str]) -> bool:
    """Random text switches between capitals, small letters and digits far more often than a name does."""
    text = match["secret"]
    kinds = [(letter.isupper(), letter.isdigit()) for letter in text if letter.isalnum()]
    switches = sum(left != right for left, right in pairwise(kinds))
    in_words = sum(map(len, re.findall("[A-Z]?[a-z]{3,}", text)))
    return len(set(kinds)) == 3 and switches > len(text) * 0.4 and in_words < len(text) * 0.55


def _bare(match: re.Match[str]) -> str:
    return match["secret"].strip("\"'`").rstrip(".,;)")


_RULES: tuple[tuple[str, Callable[[re.Match[str]], bool]], ...] = (
    (
        r"(?P<secret>-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----"
        r"(?:(?>(?:(?!-----)[\s\S]){0,16000})-----END [A-Z ]{1,50}-----|(?>(?:[\s>]++[\w+/=]{16,}+)*)))",
        _always,
    ),
    (rf"(?a)(?<![\w-])(?P<secret>{'|'.join(_ISSUED)})", _always),
    (r"://[^\s:/@]{0,200}:(?P<secret>[^\s/]{1,200})@", _is_literal),
    (r"(?:hooks\.slack\.com/services|discord(?:app)?\.com/api/webhooks)/(?P<secret>[\w/-]+)", _always),
    (r"(?i)authorization[\"']?: ?[\"']?(?:basic|bearer|token) (?P<secret>[\w.~+/=-]{8,})", _is_literal),
    (r"(?i)\bbearer (?P<secret>[\w.~+/=-]{12,})", _is_no_word),
    (r"\bcurl [^\n]{0,200}?(?:-u|--user) [\"']?[^\s:]{1,100}:(?P<secret>[^\s\"'`]+)", _is_literal),
    (rf"(?i)--(?:[a-z]{{1,20}}-)?(?:{_PASSWORD}|{_CREDENTIAL}) (?!-){_VALUE}", _is_no_word),
    (
        rf"(?i)(?:(?P<password>{_PASSWORD})|{_CREDENTIAL})[\"'`*]{{0,2}}"
        rf"(?P<sign> ?(?::=|=>|[=:：])(?:\*\*)?[ \t]{{0,8}}| is:? )(?!=){_VALUE}",
        _is_assigned,
    ),
    # Slashes are allowed only at the length of an AWS secret key, or paths would be taken for base64.
    (r"(?a)(?<![\w+/.-])(?P<secret>[A-Za-z0-9+/]{40})(?![\w+/-]|\.\w)", _is_random),
    (r"(?<![A-Za-z0-9+])(?P<secret>[A-Za-z0-9+]{32,}={0,2})", _is_random),
)
_COMPILED = [(re.compile(pattern), is_secret) for pattern, is_secret in _RULES]


def masked(text: str) -> str:
    for pattern, is_secret in _COMPILED:
        pieces, done = [], 0
        for match in filter(is_secret, pattern.finditer(text)):
            pieces += [text[done : match.start("secret")], MASK]
            done = match.end("secret")
        text = "".join([*pieces, text[done:]])
    return text
