import base64
import hashlib

import pytest

from bearings.resume.secrets import masked

# Made here, so that no scanner takes this file for a leak.
RANDOM = base64.b64encode(hashlib.sha512(b"seed").digest()).decode().replace("/", "q").replace("+", "Z")[:40]
HEX = hashlib.sha256(b"seed").hexdigest()


@pytest.mark.parametrize(
    "secret",
    [
        "AKIA" + "A1B2" * 4,
        "ghp_" + "a" * 36,
        "github_pat_" + "1_b" * 20,
        "glpat-" + "x1" * 10,
        "sk-ant-" + "api03-" + "k" * 30,
        "sk-" + HEX[:32],
        "sk_" + "live_" + "9z" * 12,
        "xoxb-" + "1234-" * 4 + "abcd",
        "AIza" + "S" * 35,
        "hf_" + "h" * 34,
        "eyJ" + "hbGciOiJub25lIn0.eyJzdWIiOiJkZXYifQ.c2ln",
        RANDOM,
        f"{RANDOM[:13]}/{RANDOM[14:]}",
    ],
)
@pytest.mark.parametrize("sentence", ["Use {} for staging.", "(`{}`)", "使用{}登录"])
def test_a_key_is_known_by_its_shape(secret, sentence):
    assert masked(sentence.format(secret)) == sentence.format("[masked]")


@pytest.mark.parametrize(
    ("line", "secret"),
    [
        ("export DB_PASSWORD={} && make run", "swordfish"),
        ("DB_PASS={}", "swordfish"),
        ("STRIPE_KEY={}", "plainword"),
        ("AWS_SECRET_ACCESS_KEY = {}", "abc/DEF+123/ghi"),
        ("Password: {}", "swordfish"),
        ("- **Password:** {} (staging only)", "Sw0rd!fish"),
        ("password: {} on staging", "$3cr3t-fish"),
        ("password: {}", "123456"),
        ("the admin password is {} for now", "hunter22"),
        ("密码：{}", "hunter22"),
        ('{{"api_key": {}, "page": 2}}', '"two words"'),
        ("client_secret: {}", HEX),
        ("API key: {}", "`abc123def`"),
        ("postgres://app:{}@db.example.com/invoices", "p@ss"),
        ("redis://:{}@cache.example.com", "swordfish"),
        ("curl -H 'Authorization: Bearer {}' example.com", "abcdefghijkl"),
        ("curl -u dev:{} example.com", "swordfish"),
        ("deploy --api-token {} --fast", "t0ps3cret"),
        ("https://example.com/feed?access_token={}", "abcdef"),
        ("DB_PASSWORD_STAGING={}", "swordfish"),
        ("apiKeyProd: {}", "Xk9mQ2vLp7"),
        ("GITHUB_TOKEN_2 = {}", "Xk9mQ2vLp7"),
        ("API_KEY     = {}", '"Xk9mQ2vLp7a1b2"'),
        ("password:\t\t{}", "Xk9mQ2vLp7"),
        ("Password for the staging db: {} until May", "Xk9mQ2vLp7"),
        ("**API key (prod):** {}", "`Xk9mQ2vLp7`"),
        ("| DB password | {} | staging |", "Xk9mQ2vLp7"),
        ("| `STRIPE_SECRET` | {} |", "`Xk9mQ2vLp7`"),
        ("| User | Password |\n|---|---|\n| admin | {} |\n| guest | same |", "Xk9mQ2vLp7"),
        ("Secrets: password: {}", "Xk9mQ2vLp7"),
        ("postgres://app:{}@db/app", "Xk9m/Q2#vLp7"),
        ("https://hooks.slack.com/services/{}", "T01/B02/abc"),
    ],
)
def test_a_value_is_known_by_what_it_is_called(line, secret):
    assert masked(line.format(secret)) == line.format("[masked]")


@pytest.mark.parametrize("end", ["\n-----END RSA PRIVATE KEY-----", ""])
def test_a_private_key_goes_whole_even_if_it_was_cut_off(end):
    key = f"-----BEGIN RSA {'PRIVATE'} KEY-----\n{'QUJD' * 16}\n  {'REVG' * 16}{end}"
    assert masked(f"Key:\n{key}\nThen deploy.") == "Key:\n[masked]\nThen deploy."


@pytest.mark.parametrize(
    "text",
    [
        f"Saved at {HEX[:40]}, sha256 {HEX}",
        "session 3f2b8c1e-9a4d-4e6f-8b7a-1c2d3e4f5a6b",
        "Token: refresh is broken after an hour",
        "The password is required and the token is short-lived.",
        "Reset password: sends an e-mail",
        "max_tokens=4096, tokenizer=fast, 12 pass: 3 fail",
        'API_KEY=$API_KEY TOKEN="${GITHUB_TOKEN}" password=<yours> secret=os.environ["S"]',
        "token = read_token()",
        "Get a token: https://example.com/settings/tokens",
        "if token == expected",
        "credentials: ~/.aws/credentials",
        "secret: see config/secrets.yml",
        "token: src/auth/token.py:42",
        "task-sk-learn-pipeline-for-the-second-model and sk-learn-pipeline-for-the-second-model",
        "TestExportCsvHandles2RowsWithUtf8AndBom32Bit in OAuth2PasswordBearerWithCookieV2Handler",
        "git@example.com:acme/invoicer.git and http://localhost:8080/users/@me",
        'fetch(url, { credentials: "include" }) or credentials: "same-origin"',
        "pad_token = tokenizer.eos_token, then pad_token='<pad>'",
        'Rename STORAGE_KEY = "theme" to STORAGE_KEY = "theme-v2"',
        "Reset password: TODO",
        "login(user=name, password=password, api_key=settings.API_KEY)",
        "password: string; token_type: 'bearer'; passwordHash = argon2id",
        "PASSWORD_MIN_LENGTH=12 TOKEN_TTL=3600 SECRET_FILE=vault2 CACHE_KEY=invoices",
        "| Token refresh | works | 2026-06-09 |",
        "Password hashing — bcrypt. Token signing: RS256. Tokens: 120,000",
        'grep -E "password|ssn|card", OPENAI_API_KEY=sk-... and API keys — JWT/OAuth2 later',
        "Use a Bearer authentication scheme",
    ],
)
def test_ids_paths_and_talk_of_secrets_are_left_alone(text):
    assert masked(text) == text


@pytest.mark.parametrize(
    "unit",
    [
        "a",
        "sk-",
        "eyJ",
        "token",
        "://a:",
        "curl ",
        " ",
        "token:",
        "password for ",
        "|",
        "token=aA",
        "-----BEGIN PRIVATE KEY",
        "1",
    ],
)
def test_one_enormous_line_is_got_through(unit):
    assert masked(unit * (200_000 // len(unit)) + " end").endswith(" end")
