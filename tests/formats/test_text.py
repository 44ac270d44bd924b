import os

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from bearings.formats import text as module
from bearings.formats.text import MAX_BYTES, decode, read_text
from bearings.model.errors import Unreadable

WORDS = "# Übergabe\n- Prüfe die Rückgabe – 12 €\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_certain_encoding_gives_the_text_and_no_note(encoding, newline):
    assert decode(WORDS.replace("\n", newline).encode(encoding)) == (WORDS, ())


def test_a_guessed_encoding_is_named():
    text, [note] = decode(WORDS.encode("cp1252"))
    assert text == WORDS
    assert "guessed to be Windows-1252" in note


@given(st.text(st.characters(codec="utf-8", exclude_characters="\r\0\x1a\ufeff")))
@example("# 🚀✅ →\n" + "═" * 60)
def test_valid_utf8_is_never_taken_for_anything_else(text):
    assert decode(text.encode()) == (text, ())


def test_bytes_that_fit_no_encoding_are_kept_and_the_guess_is_named():
    text, [note] = decode(b"- Round the totals \x81\xff")
    assert text.startswith("- Round the totals") and "guessed" in note


def test_the_zeros_that_a_crash_leaves_are_dropped_and_named():
    text, [note] = decode(b"- Round the totals" + b"\0" * 4000)
    assert text == "- Round the totals"
    assert "its end may be lost" in note


def refusal(path):
    with pytest.raises(Unreadable) as error:
        read_text(path)
    assert error.value.path == str(path)
    return error.value.reason


def test_the_limit_is_two_megabytes(tmp_path):
    path = tmp_path / "a.md"
    path.write_bytes(b"a" * MAX_BYTES)
    assert len(read_text(path).text) == MAX_BYTES
    path.write_bytes(b"a" * (MAX_BYTES + 1))
    assert "over the limit of 2 MB" in refusal(path)


def test_a_binary_file_is_refused(tmp_path):
    (tmp_path / "a.md").write_bytes(bytes(range(256)) * 8)
    assert "binary" in refusal(tmp_path / "a.md")


def test_coloured_terminal_output_is_not_binary(tmp_path):
    (tmp_path / "a.md").write_text("\x1b[32mok\x1b[0m\n" * 50)
    assert read_text(tmp_path / "a.md").text.startswith("\x1b[32mok")


def test_a_pipe_and_a_folder_are_refused_without_waiting(tmp_path):
    os.mkfifo(tmp_path / "a.md")
    assert "not a regular file" in refusal(tmp_path / "a.md")
    assert "not a regular file" in refusal(tmp_path)


def test_a_missing_file_and_a_link_loop_give_their_causes(tmp_path):
    (tmp_path / "loop.md").symlink_to("loop.md")
    assert "no such file" in refusal(tmp_path / "gone.md")
    assert "cannot be opened" in refusal(tmp_path / "loop.md")


@pytest.fixture
def growing(tmp_path, monkeypatch):
    """A file to which a line is added between the look at its size and the read, so many times."""

    def make(times):
        path, lines = tmp_path / "a.md", ["- more\n"] * times
        path.write_text("- first\n")
        look = module._require_small_file

        def look_then_grow(name, status):
            look(name, status)
            if lines:
                path.write_text(path.read_text() + lines.pop())

        monkeypatch.setattr(module, "_require_small_file", look_then_grow)
        return path

    return make


def test_a_file_that_changes_in_mid_read_is_read_again(growing):
    assert read_text(growing(2)).text == "- first\n- more\n- more\n"


def test_a_file_that_never_settles_is_refused(growing):
    assert "keeps changing" in refusal(growing(100))
