"""What a backup holds: a manifest, a file of JSON lines for each table, and the stored files."""

from django.apps.registry import Apps
from django.db.models import Model

FORMAT = 1
MANIFEST = "treemend-backup.json"
FILES = "files/"
APP = "annotator"

# Workers' signs of life and repeated answers go stale, and Django's own permissions are not used.
# A repository's credentials never leave the installation.
_LEFT_OUT = {"worker", "repositorysecret", "submission", "user_groups", "user_user_permissions"}


def backed_up_models(apps: Apps) -> list[type[Model]]:
    models = apps.get_app_config(APP).get_models(include_auto_created=True)
    return [model for model in models if model._meta.model_name not in _LEFT_OUT]


def member_for(model: type[Model]) -> str:
    return f"tables/{model._meta.db_table}.jsonl"
