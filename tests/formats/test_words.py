import pytest

from bearings.formats.words import stem, stems


@pytest.mark.parametrize(
    "forms",
    ["quote quoted quotes quoting", "run running ran", "verify verified verification", "create creation", "v1.2 1.2"],
)
def test_the_forms_of_a_word_have_one_stem(forms):
    assert len(set(map(stem, forms.split()))) == 1


@pytest.mark.parametrize("pair", ["workers work", "settings set", "100 10"])
def test_different_words_stay_apart(pair):
    assert len(set(map(stem, pair.split()))) == 2


def test_case_punctuation_and_filler_do_not_count():
    assert stems("Quoted the line-breaks in 2FA.") == stems("quote line break 2fa") == ["quot", "lin", "break", "2fa"]


def test_text_without_spaces_goes_by_pairs_of_characters():
    assert stems("导出发票") == ["导出", "出发", "发票"]
