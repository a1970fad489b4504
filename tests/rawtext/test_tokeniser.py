"""What the tokeniser learns, keeps and saves, and what holds for any text."""

import json
import re

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from annotator.nlp.errors import InputError
from annotator.nlp.parsing.encoders import STARTER_ENCODER
from annotator.nlp.rawtext.tokeniser import Tokeniser
from annotator.nlp.treebank.reading import read_file, read_text
from annotator.nlp.treebank.scoring import score
from annotator.nlp.treebank.tree import Token, Tree, split_items
from tests.reference import TREEBANKS, needs_treebanks
from tests.samples import conllu, tree


def sentence(text, last_misc="_"):
    """`|` parts tokens that touch; a multiword token is `del=di+il`; `~` is a space."""
    tokens, number = [], 1
    for item, touches in re.findall(r"([^ |]+)(\|?)", text):
        form, _, words = item.replace("~", " ").partition("=")
        misc = "SpaceAfter=No" if touches else "_"
        parts = words.split("+") if words else []
        last = number + max(len(parts) - 1, 0)
        tokens.append(Token(f"{number}-{last}" if parts else str(number), form, misc=misc))
        tokens.extend(Token(str(index), part) for index, part in enumerate(parts, number))
        number = last + 1
    return Tree((*tokens[:-1], tokens[-1]._replace(misc=last_misc)))


def trained(*texts):
    return Tokeniser.train([sentence(text) for text in texts])


def words(tokeniser, text):
    return [" ".join(word.form for word in found.words) for found in tokeniser.split(text)]


def forms(tokeniser, text):
    return [word.form for found in tokeniser.split(text) for word in found.words]


ITALIAN = trained(
    "Parla della=di+la legge e dell'=di+l'|articolo|.",
    "Deve dirlo=dir+lo al=a+il popolo|.",
    "Può farlo=far+lo solo sul=su+il tavolo|.",
    "Vuole vederlo=veder+lo in un angolo|.",
    "Sa portarlo=portar+lo a un circolo|.",
)


def test_a_seen_multiword_token_is_split_and_keeps_its_capitals_and_apostrophe():
    assert words(ITALIAN, "Della legge, DELLA LEGGE e dell’uso.") == [
        "Di la legge , DI LA LEGGE e di l’ uso ."
    ]


def test_a_multiword_token_has_a_range_line_that_carries_the_spacing():
    (found,) = ITALIAN.split("al.")

    assert [(token.id, token.form, token.misc) for token in found.tokens[:3]] == [
        ("1-2", "al", "SpaceAfter=No"),
        ("1", "a", "_"),
        ("2", "il", "_"),
    ]


def test_an_unseen_verb_loses_its_clitic_while_a_noun_that_looks_alike_stays_whole():
    assert words(ITALIAN, "Deve firmarlo nel secolo.") == ["Deve firmar lo nel secolo ."]


def test_an_unseen_word_loses_a_prefix():
    hebrew = trained("הוא ראה ספר והלך=ו+הלך", "היא באה וכתבה=ו+כתבה", "ילד וכלב=ו+כלב רצים")

    assert words(hebrew, "ילד וספר") == ["ילד ו ספר"]


def test_an_ambiguous_token_is_read_by_its_neighbours():
    french = trained(*["Il mange des pommes|.", "Le prix des=de+les pommes monte|."] * 2)

    assert words(french, "Elle mange des poires. Le prix des poires.") == [
        "Elle mange des poires .",
        "Le prix de les poires .",
    ]


def test_a_projects_own_conventions_overrule_the_rules():
    tokeniser = trained(
        "A well|-|known fee is due|;",
        "the long|-|term tenant can|not pay|;",
        "see Verordn. Zwei|.",
    )

    assert words(tokeniser, "A short-lived rule cannot hold; read Verordn. Drei.") == [
        "A short - lived rule can not hold ;",
        "read Verordn. Drei .",
    ]


def test_a_space_can_stand_within_a_number():
    lessons = [sentence(f"On day {n} pay {n}~000 or 2 3 times|.") for n in (12, 5, 340)]

    assert forms(Tokeniser.train(lessons), "Pay 75 000 on 4 5 days.")[1:5] == [
        *("75 000", "on", "4", "5")
    ]


def test_words_can_hold_spaces_even_across_a_wrapped_line():
    lessons = ["ba~na ko mi~su lo", "ko mi~su ba~na", "lo ko ba~na lo", "mi~su ko lo"] * 2
    tokeniser = trained(*(f"{lesson}|." for lesson in lessons))

    assert forms(tokeniser, "lo mi su lo ba\nna ko.") == ["lo", "mi su", "lo", "ba na", "ko", "."]


def test_words_can_touch_in_any_script():
    tokeniser = trained(*["arma|virum|cano|.", "cano|regem|arma|.", "regem|virum|arma|."] * 2)

    assert words(tokeniser, "virumcanoregem.") == ["virum cano regem ."]


@pytest.mark.parametrize("space", [" ", "|"])
def test_sentences_can_end_without_a_stop(space):
    lessons = ["we go home", "we eat well home", "you eat home", "you go well home"] * 6
    tokeniser = trained(*(lesson.replace(" ", space) for lesson in lessons))
    text = "you go home we eat home".replace(" ", space.strip("|"))

    assert words(tokeniser, text) == ["you go home", "we eat home"]


def test_one_correction_overrules_the_starter_and_is_saved(tmp_path):
    assert "政府" in forms(Tokeniser(), "我們的政府已經決定了。")

    trained("他們|的|政|府|已經|同意|了|。").save(tmp_path)

    found = forms(Tokeniser.load(tmp_path), "我們的政府已經決定了。")
    assert "政" in found and "決定" in found
    (tmp_path / "segmenter.safetensors").write_bytes(b"damaged")
    with pytest.raises(InputError, match="damaged"):
        Tokeniser.load(tmp_path)


def test_a_segmenter_can_read_an_encoder(tiny_starter, tmp_path):
    lessons = [sentence(f"{each}|。") for each in ("甲乙|丙|丁戊", "丙|丁戊|甲乙", "丁戊|丙|丙")]
    bare = Tokeniser(encoder=STARTER_ENCODER, uses_starter=False)

    bare.updated(lessons * 2, ()).updated(lessons[:1], lessons).save(tmp_path)

    assert words(Tokeniser.load(tmp_path), "丙丁戊甲乙。\n\n甲乙丙。") == [
        "丙 丁戊 甲乙 。",
        "甲乙 丙 。",
    ]


def test_the_edition_changes_only_when_a_sentence_was_split_wrongly():
    assert ITALIAN.updated([sentence("Parla al=a+il re|.")], []).edition == ITALIAN.edition
    assert ITALIAN.updated([sentence("Parla col=con+il re|.")], []).edition != ITALIAN.edition
    assert ITALIAN.updated([sentence("Parla al=a+il re|;")], []).edition != ITALIAN.edition


def test_a_file_of_format_1_splits_as_it_did(tmp_path):
    stored = {
        "format": 1,
        "token_ends": {"shapes a|a": [0.1, 0.5], "both 的|政": [-3, 0.5]},
        "sentence_ends": {"sign ;": [3, 0.5]},
        "cuts": {"cannot": [3]},
        "multiwords": {"seen": [["del", 1, "di", "il"]], "weights": {}},
    }
    (tmp_path / "tokeniser.json").write_text(json.dumps(stored))

    assert words(Tokeniser.load(tmp_path), "cannot del; 的政府") == ["can not di il ;", "的政 府"]


def test_a_semicolon_that_ended_a_line_does_not_teach_that_every_semicolon_ends_a_sentence():
    items = [sentence("pay the fee|;", last_misc=r"SpacesAfter=\n")] * 5

    assert len(words(Tokeniser.train(items), "Pay the fee; pay the rent.")) == 1


@pytest.mark.parametrize("lesson", ["I like art|.", "Read Art|. 5 and n|. 2|."])
def test_a_citation_ends_no_sentence_whatever_was_learned(lesson):
    tokeniser = trained(*[lesson, "5 is the number n|.", "2 is less|."] * 5)

    assert len(words(tokeniser, "See Art. 5, n. 2 of the Act.")) == 1


def test_sentences_without_spacing_information_teach_as_well():
    tokeniser = Tokeniser.train([tree("See art . 5 , then stop ."), tree("Read art . 6 now .")])

    assert words(tokeniser, "Use art. 7, then go. Stop.") == ["Use art . 7 , then go .", "Stop ."]


def test_an_update_learns_the_new_keeps_the_old_and_leaves_the_original_alone():
    text = "Deve firmarlo col re della Spagna."

    updated = ITALIAN.updated([sentence("Vado col=con+il treno|.")], [])

    assert words(updated, text) == ["Deve firmar lo con il re di la Spagna ."]
    assert words(ITALIAN, text) == ["Deve firmar lo col re di la Spagna ."]


def test_a_saved_tokeniser_splits_as_before(tmp_path):
    lessons = ["We can|not re|-|enter|;", "it is shut|;", "they say so|;", "so wait|."]
    ITALIAN.updated([sentence(lesson) for lesson in lessons], []).save(tmp_path)

    assert words(Tokeniser.load(tmp_path), "Della cannot re-use; firmarlo.") == [
        "Di la can not re - use ;",
        "firmar lo .",
    ]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": 99}, "newer Treemend"),
        ({"token_ends": {"feature": ["heavy", 1]}}, "damaged"),
        ({"cuts": {"cannot": [9]}}, "damaged"),
        ({"multiwords": {"seen": [["del", 1, "di", "i\tl"]], "weights": {}}}, "damaged"),
        ({"multiwords": None}, "damaged"),
    ],
)
def test_a_damaged_or_newer_file_is_refused(tmp_path, change, message):
    ITALIAN.save(tmp_path)
    path = tmp_path / "tokeniser.json"
    path.write_text(json.dumps(json.loads(path.read_bytes()) | change))

    with pytest.raises(InputError, match=message):
        Tokeniser.load(tmp_path)


def test_a_missing_file_is_refused(tmp_path):
    with pytest.raises(InputError, match="missing or damaged"):
        Tokeniser.load(tmp_path)


def spelled(sentences):
    """The text that forms and MISC describe, read without the code under test."""
    parts = []
    for token in (token for found in sentences for token in found.surface_tokens):
        misc = dict(item.split("=") for item in split_items(token.misc))
        after = misc.get("SpacesAfter", "" if "SpaceAfter" in misc else " ")
        before, after = (
            spaces.replace(r"\s", " ").encode().decode("unicode_escape")
            for spaces in (misc.get("SpacesBefore", ""), after)
        )
        parts += [before, token.form, after]
    return "".join(parts)


FRAGMENTS = [
    *" \t\n\r\0\x0c\x1c\x85\xa0\xad\u200b\u200d\u2028\ufeff\ud800\u0301.;:?'\"()-_#|\\=5İß好"
]
FRAGMENTS += ["\n\n", ". ", "Art", "della", "Dirlo", "n't", "www.", "1. ", "• ", "\U000e0001"]
TEXTS = st.lists(st.sampled_from(FRAGMENTS) | st.text(max_size=3), min_size=10, max_size=80)


@pytest.mark.parametrize("tokeniser", [Tokeniser(), ITALIAN], ids=["untrained", "trained"])
@given(text=TEXTS.map("".join).map("{}x".format), legal=st.booleans())
@example(text="a" * 30_000, legal=False)
@example(text="e" + "\u0301" * 3000 + "." * 3000, legal=False)
@example(text="a" * 29_990 + " " * 50 + "b", legal=False)
@example(text="della " * 1500, legal=False)
def test_any_text_is_accounted_for_and_reads_back_unchanged(tokeniser, text, legal):
    sentences = list(tokeniser.split(text, legal=legal))

    assert spelled(sentences) == text
    assert read_text(conllu(*sentences)) == sentences
    for found in sentences:
        assert found.comment("text") == found.text
        assert all(token.form.split() == [token.form] for token in found.tokens)


@needs_treebanks
def test_italian_dev_text_is_split_nearly_as_its_treebank_has_it():
    tokeniser = Tokeniser.train(read_file(TREEBANKS / "partut" / "train.conllu"))
    gold = read_file(TREEBANKS / "partut" / "dev.conllu")

    scores = score(gold, list(tokeniser.split(" ".join(found.text for found in gold))))

    assert scores["Words"] >= 99.5
    assert scores["Sentences"] >= 98


def test_the_starter_splits_its_languages_contractions():
    assert forms(Tokeniser("it"), "Dell’uso della casa") == ["Di", "l’", "uso", "di", "la", "casa"]
    assert forms(Tokeniser("de-AT"), "zum Amt") == ["zu", "dem", "Amt"]
    assert forms(Tokeniser("en"), "It's its own") == ["It", "'s", "its", "own"]
    assert forms(Tokeniser("sl"), "della zum") == ["della", "zum"]


def test_one_approval_that_leaves_a_contraction_whole_turns_the_starters_off():
    whole = Tokeniser("it").updated([sentence("Parla della legge|.")], ())
    split = Tokeniser("it").updated([sentence("Parla della=di+la legge|.")], ())

    assert forms(whole, "della casa al mare") == ["della", "casa", "al", "mare"]
    assert forms(split, "della casa al mare") == ["di", "la", "casa", "a", "il", "mare"]


@pytest.mark.parametrize(
    "encoder", [None, pytest.param(STARTER_ENCODER, marks=pytest.mark.real_encoder)]
)
def test_thai_sentences_on_one_topic_are_parted(encoder):
    sentences = ["เมื่อวานฉันไปโรงเรียน", "ครูสอนภาษาไทย", "นักเรียนทุกคนตั้งใจฟัง"]
    found = Tokeniser("th", encoder).split(" ".join(sentences))

    assert [tree.text for tree in found] == sentences
