"""An audio file that a manager uploaded, for the editor to play."""

from pathlib import PurePosixPath

from django.db import models

from annotator.accounts.models import Project

AUDIO_TYPES = {
    ".wav": "audio/wav",
    ".mp3": "audio/mpeg",
    ".ogg": "audio/ogg",
    ".opus": "audio/ogg",
    ".flac": "audio/flac",
    ".m4a": "audio/mp4",
    ".webm": "audio/webm",
}


class Recording(models.Model):
    """It belongs to every sentence whose `# sound_url` ends in its name."""

    project = models.ForeignKey(Project, models.CASCADE, "recordings")
    name = models.CharField(max_length=255)
    file = models.FileField()
    size = models.PositiveBigIntegerField(help_text="In bytes.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "name"], name="one_recording")]

    def __str__(self) -> str:
        return self.name

    @property
    def content_type(self) -> str:
        return AUDIO_TYPES[PurePosixPath(self.name).suffix.lower()]
