"""A title that says what the work is, from a heading, a sentence or a file's name."""

import re

from bearings.formats.blocks import Block, Label, parse_blocks
from bearings.model.checkpoint import Content
from bearings.model.display import squash
from bearings.model.item import Section
from bearings.reader.marks import says_none, split_state
from bearings.reader.meaning import Meaning
from bearings.reader.paths import is_path
from bearings.reader.scalars import plain
from bearings.reader.sentences import sentences_in
from bearings.reader.words import is_a, is_brief, named, value_of

_LONGEST = 80
_EDGES = " -–—:：|·,_/@"
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}+\.?"
_DATE = (
    rf"(?i)(?:\b(?:as of|on|for|from|updated:?|vom|du|del?) )?(?:\b(?:mon|tues|wednes|thurs|fri|satur|sun)day,? )?"
    rf"(?:\d{{4}}[-/.年]\d\d?[-/.月]\d\d?日?[a-z]?|\d\d?[./]\d\d?[./]\d{{4}}"
    rf"|\b{_MONTH} (?:\d\d?(?:st|nd|rd|th)?(?:[-–]\d\d?)?,? )?20\d\d|\b\d\d? {_MONTH},? 20\d\d)"
    r"(?:(?:[T_ ]|, | at )~?\d\d?[:.-]?\d\d(?:[:-][\d.]++)?(?: ?[ap]m)?(?:Z|(?-i: ?[A-Z]{3,4}\b)|[-+]\d\d:?\d\d)?)?"
)
_STAMP = re.compile(r"(?<!\d)\d{4}[-.]?\d\d[-.]?\d\d(?:[T_-]\d\d[-_:]?\d\d(?:[-_:]?\d\d(?:\.\d+)?)?Z?)?(?![\da-z])")
_DIVIDER = re.compile(r"(:(?!\d) ?|： ?| [-–—|·]++ |[—–])(?![^()]*+\))")
_ASIDE = re.compile(r" ?[(\[（]([^()\[\]（）]*+)[)\]）]")
_DECORATION = re.compile(r"^[^\w(\[【#<\"'/.]++")
_PREAMBLE = re.compile(r"(?i)^(?:session )?hand-?o(?:ff|ver)(?: document| notes)? for (?=.)")
_KIND_OF_NOTE = r"(?i)(?:\w++ ){1,2}(?:hand-?off|handover|checkpoint)|.{0,8}(?:交接|引き?継ぎ|인계|핸드오프).{0,3}"
_ENDING = (
    r"(?i)(?: (?:session|project|development))* (?:hand-?o(?:ff|ver)(?: \w++)?|session (?:notes|log|state)|\w*交接\w*)$"
)
_STAGE = r"(?i)(?:phase|fase|sprint|week|wave|round|stage|step|milestone|task) [\d.]++[a-z]?(?: \w++)?"
_PRODUCT = r"\w[a-z]*+[A-Z]\w*+"
_CLAUSE_END = re.compile(r" [-–—→] |[:;,] | \(|[，；（]")
_TOKEN = re.compile(r"`[^`]*+`|(?<!\S)[^\s/]*+/\S++")
_EMPTY = (Meaning.DOCUMENT, Meaning.TITLE, Meaning.OBJECTIVE, Meaning.SUMMARY, Meaning.STATUS, Meaning.PROGRESS)


def title_in(heading: str) -> str:
    """A heading without its date and without words like "Handoff:"; empty if that is all there is."""
    title = plain(heading[:300])
    if "20" in title:
        title = re.sub(_DATE, "", title)
    title = _ASIDE.sub(lambda aside: "" if _says_nothing(aside[1]) else aside[0], title)
    if (aside := _ASIDE.search(title)) and aside.end() == len(title):
        *before, last = _DIVIDER.split(title[: aside.start()])
        title = "".join([*before, aside[1]]) if _says_nothing(last) else title
    pieces = _DIVIDER.split(re.sub(r"(?<=[(\[])[ ,;—–-]++|[ ,;—–-]++(?=[)\]])", "", title))
    kept = [index for index in range(0, len(pieces), 2) if not _says_nothing(pieces[index])]
    # `Chromatose — Full build handoff` is about Chromatose.
    kept = [index for index in kept if not re.fullmatch(_KIND_OF_NOTE, pieces[index].strip())] or kept
    title = "".join((pieces[index - 1] if place else "") + pieces[index] for place, index in enumerate(kept))
    title = _PREAMBLE.sub("", _DECORATION.sub("", title).strip(_EDGES))
    return " ".join(title.split())


def _says_nothing(words: str) -> bool:
    words = words.strip(_EDGES)
    if named(words) in (*_EMPTY, Meaning.NOTES, Meaning.SAVED_AT, Meaning.RESUME) and "(" not in words:
        return not re.search(r"(?i)(?:task|goal|objective)s? \d", words)
    is_file = " " not in words and is_path(words) and words.lower().endswith((".md", ".txt"))
    letters = re.findall(r"[^\W\d_]+", re.sub(r"\b[\da-f]{7,}\b|\d(?:st|nd|rd|th)\b", "", words.lower()))
    is_date = len(letters) == 1 and re.match(r"\d\d?\.? \w++ \d{4}", words)  # Its month is in another language.
    return is_file or bool(is_date) or value_of(words) == "done" or all(is_a("generic", word) for word in letters)


def title_from_text(text: str | None) -> str:
    """The first sentence that says something, cut to fit a row. Tables, code and `Branch: main` hold none."""
    blocks = parse_blocks((text or "")[:1000].split("\n"))
    prose = (words for block in blocks if block.kind in ("item", "paragraph") and (words := _words_of(block)))
    sentences = (sentence.rstrip(".。: ") for words in prose for sentence in sentences_in(words))
    whole = (said for said in sentences if not said.endswith((";", ",")))  # The rest is in the next item.
    sentence = next((s for s in whole if len(s) > 1 and not (_says_nothing(s) or value_of(s) or says_none(s))), "")
    if len(sentence) <= _LONGEST:
        return sentence
    clauses = [end.start() for end in _CLAUSE_END.finditer(sentence, _LONGEST // 2, _LONGEST)]
    return (sentence[: clauses[0]] if clauses else sentence[:_LONGEST].rsplit(" ", 1)[0]).rstrip(_EDGES) + "…"


def title_of_work(content: Content, project: str = "") -> str:
    """Its own title if that names the work. `Phase 3` and a product's name gain it, and the project's gives way."""
    name, overview = re.sub(_ENDING, "", content.title[:300]), content.overview
    is_stage, is_project = re.fullmatch(_STAGE, name), squash(name) in ("", squash(project))
    if not (is_stage or is_project or (name != content.title and re.fullmatch(_PRODUCT, name))):
        return content.title
    items = [item.text for item in content.items_in(Section.REMAINING, Section.COMPLETED)[:3]]
    said = [overview.objective, overview.summary, _finished(content), overview.next_action]
    said = [overview.objective, _finished(content)] if is_stage else [*said, *(_headline(it) or it for it in items)]
    if not (work := next(filter(None, map(title_from_text, said)), "")):
        return content.title or plain("".join(items[:1]))[:_LONGEST]
    return work if is_project or squash(name) in squash(work) else f"{name}: {work}"


def _finished(content: Content) -> str:
    """The names of the first things that were done, if they have names: `CSV export, Totals page`."""
    names = [_headline(item.text) for item in content.items_in(Section.COMPLETED)[:3]]
    return title_from_text(", ".join(names)) if len(names) > 1 and all(names) else ""


def _headline(item: str) -> str:
    """`**Bulk editing** - set many rows at once` is about bulk editing."""
    name = item.split("**")[1] if item.startswith("**") else item
    return name.strip(_EDGES + ".") if is_brief(name, 6) and not is_brief(name, 1) else ""


def _words_of(block: Block) -> str:
    text = block.text[1:-1] if block.text[:1] == block.text[-1:] == "_" else block.text
    label = block.label
    meaning = named(label.name) if label else None
    is_bookkeeping = label and ((meaning and len(block.text) < 2 * _LONGEST) or is_fact(label, 5))
    return "" if is_bookkeeping else _DECORATION.sub("", re.sub(r"^#++ ", "", plain(split_state(text)[1])))


def is_fact(label: Label, words: int = 3) -> bool:
    """`Duration: 2 hours` and `Live: https://example.com` are no sentences."""
    return (is_brief(label.name, 3) or not label.value) and is_brief(_TOKEN.sub("x", label.value[:300]), words)


def title_from_name(stem: str, text: str = "") -> str:
    """`20260609-162000-csv-export` gives `CSV export` if `text` spells it so; `latest` gives nothing."""
    title = title_in(re.sub(r"[-_]+", " ", _STAMP.sub("", stem).strip(_EDGES)).lstrip("."))
    if not title:
        return ""
    has_any = re.search(r"[A-Z](?<=[A-Za-z]{2})", text[:2000])  # Much quicker to look for.
    spelt = re.findall(r"\b[A-Za-z][a-z]*+[A-Z]\w*+", text[:2000]) if has_any else []
    spellings = {word.lower(): word for word in spelt if len(word) <= 4 or not word.isupper()}
    title = " ".join(spellings.get(word, word) for word in title.split())
    return title[0].upper() + title[1:] if title.split()[0].islower() else title
