"""Both sets of pages have words, in both languages, for all that the server can tell them."""

import re

import pytest

from support.tables import refusals, rows

STRINGS = r'(?:\s*\+?\s*"(?:[^"\\]|\\.)*")+'
CHINESE = "[\u4e00-\u9fff]"


def texts(pages, language):
    file = f"web/{pages}/texts/{language}.js"
    found = rows(file, rf'^  "?([\w.-]+)"?:({STRINGS}),$', at_least=100)
    assert len(found) == len(rows(file, r'^  ["\w]', 100)), "a text was not understood"
    assert len(found) == len(dict(found)), "a key is repeated"
    return dict(found)


def placeholders(text):
    return set(re.findall(r"\{(\w+)\}", text))


@pytest.mark.parametrize("pages", ["buyer", "admin"])
def test_both_languages_have_the_same_keys_and_placeholders(pages):
    english, chinese = texts(pages, "en"), texts(pages, "zh")

    assert english.keys() == chinese.keys()
    assert [key for key in english
            if placeholders(english[key]) != placeholders(chinese[key])] == []


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("pages, prefix", [("buyer", "refused_"), ("admin", "failure.")])
def test_each_reason_has_a_sentence_of_its_own(pages, prefix, language):
    sentences = {key.removeprefix(prefix): text for key, text in texts(pages, language).items()
                 if key.startswith(prefix)}

    assert sentences.keys() == {reason for _, reason in refusals()} | {"no_reply"}
    assert len(set(sentences.values())) == len(sentences)
    assert {bool(re.search(CHINESE, text)) for text in sentences.values()} == {language == "zh"}
