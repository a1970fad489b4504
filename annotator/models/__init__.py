"""Django looks for the app's models here. Each capability defines its own in `NAME/models`."""

from annotator.capabilities import existing_modules

MODULES = list(existing_modules("annotator.{}.models"))
