import json

import pytest

from annotator.management.cli import main
from annotator.nlp.accuracy.domains.adaptation import train_by_regime
from annotator.nlp.accuracy.domains.experiment import run_regimes
from annotator.nlp.accuracy.domains.regimes import REGIMES, Material
from annotator.nlp.errors import InputError
from annotator.nlp.parsing.training import Settings
from tests.domains import news, statutes
from tests.samples import conllu


def adapt(folder, capsysbinary, *options):
    files = {
        "source": news(0, 20),
        "target": statutes(0, 20),
        "source-test": news(20, 26),
        "target-test": statutes(20, 26),
    }
    for name, sentences in files.items():
        (folder / name).write_text(conllu(*sentences))
    main(["adapt", *(f"--{name}={folder / name}" for name in files), *options])
    return capsysbinary.readouterr().out.decode()


def test_each_regime_is_scored_on_both_domains_and_dev_picks_the_winner(tmp_path, capsysbinary):
    result = json.loads(adapt(tmp_path, capsysbinary, "--json"))
    assert list(result) == list(REGIMES)
    assert result["source"]["source"]["LAS"] > 80 > result["source"]["target"]["LAS"]
    assert result["target"]["target"]["LAS"] > 80 > result["target"]["source"]["LAS"]
    assert min(result["combined"][part]["LAS"] for part in ("source", "target")) > 80
    assert set(result["combined"]["groups"]) == {"eu", "national"}
    [winner] = [scores for scores in result.values() if scores["winner"]]
    assert winner["dev"]["LAS"] == max(scores["dev"]["LAS"] for scores in result.values())


def test_an_unknown_regime_is_refused_before_any_training(tmp_path, capsysbinary):
    with pytest.raises(SystemExit, match="--regimes takes names among source, target"):
        adapt(tmp_path, capsysbinary, "--regimes=best")


def test_held_out_texts_never_train():
    held_out = {"dev": statutes(0, 2), "target": statutes(2, 4), "source": news(4, 6)}
    outcomes = run_regimes(["target"], Material(news(0, 4), statutes(0, 4)), held_out, Settings(1))
    with pytest.raises(InputError, match="The target has no training sentence left"):
        next(outcomes)


@pytest.mark.parametrize("regime", ["target", "finetuned", "selftrained"])
def test_a_recipe_falls_back_on_all_the_trees_when_its_target_is_gone(regime):
    parser = train_by_regime(regime, Material(news(0, 3), []), Settings(seconds=0.5))
    assert parser.learned == {sentence.text_hash for sentence in news(0, 3)}
