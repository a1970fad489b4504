"""Where the editor may play a sentence's `# sound_url` from."""

import unicodedata
from dataclasses import dataclass
from urllib.parse import unquote, urlsplit

from django.urls import reverse

from annotator.accounts.models import Project
from annotator.nlp.treebank.tree import Tree

_CURE = "A manager can do that under Settings, Editor."


@dataclass(frozen=True)
class Sound:
    url: str | None
    refusal: str = ""  # why there is no URL


def sound_of(project: Project, tree: Tree) -> Sound | None:
    """An uploaded recording of the same file name comes first, then a host that is allowed."""
    url = tree.comment("sound_url")
    if not url:
        return None
    try:
        parts = urlsplit(url.replace("\\", "/"))
    except ValueError:
        return Sound(None, "This sentence's sound_url is not an address or a file name.")
    name = unicodedata.normalize("NFC", unquote(parts.path.rpartition("/")[2]))
    named = project.recordings.filter(name__iexact=name.replace("\0", ""))
    if recording := named.filter(name=name.replace("\0", "")).first() or named.first():
        return Sound(reverse("recording", args=[recording.pk]))
    if parts.scheme not in ("http", "https"):
        return Sound(None, f"To hear this sentence, upload {name}. {_CURE}")
    origin = f"{parts.scheme}://{parts.netloc.lower()}"
    if origin in project.sound_origins:
        return Sound(parts.geturl())
    return Sound(None, f"To hear this sentence, upload {name} or allow {origin}. {_CURE}")
