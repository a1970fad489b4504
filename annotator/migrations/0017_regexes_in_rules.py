"""`re"…"` now follows Grew. Stored rules keep their meaning by being spelled as `/…/`."""

import re

from django.db import migrations

_VALUE = re.compile(r'(?<![\w"])re"((?:\\.|[^"\\\n])*)"|"(?:\\.|[^"\\\n])*"')
_PIECE = re.compile(r"\\.|\[\^?\]?(?:\[:\w+:\]|\\.|[^\]\\])*\]|.")
_SWAPPED = {r"\|": "|", r"\(": "(", r"\)": ")"}


def respelled(found):
    if found[1] is None or not re.search(r"[\\(|){]|\[:|[*+?]\?", found[1]):
        return found[0]
    pieces = _PIECE.findall(found[1].replace('\\"', '"'))
    if any(piece in _SWAPPED for piece in pieces):
        swapped = _SWAPPED | {plain: f"\\{plain}" for plain in "|(){}"}
        pieces = [swapped.get(piece, piece) for piece in pieces]
    escaped = re.sub(r"\\.|/", lambda each: each[0] if each[0] != "/" else r"\/", "".join(pieces))
    return f"/{escaped}/"


def respell_rules(apps, schema_editor):
    for model in ("CascadeRule", "ExtractionRule"):
        for rule in apps.get_model("annotator", model).objects.filter(text__contains='re"'):
            if re.search(r"\b(pattern|with|without|global)\s*\{", rule.text):
                rule.text = _VALUE.sub(respelled, rule.text)
                rule.save(update_fields=["text"])


class Migration(migrations.Migration):
    dependencies = [("annotator", "0016_release_metadata")]
    operations = [migrations.RunPython(respell_rules, migrations.RunPython.noop)]
