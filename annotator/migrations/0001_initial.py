"""The tables as first released."""

import django.contrib.auth.models
import django.contrib.auth.validators
import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import annotator.models.sentence


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
    ]

    operations = [
        migrations.CreateModel(
            name="ExtractionRule",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.TextField()),
                ("category", models.CharField(blank=True, max_length=200)),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="User",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                (
                    "last_login",
                    models.DateTimeField(blank=True, null=True, verbose_name="last login"),
                ),
                (
                    "is_superuser",
                    models.BooleanField(
                        default=False,
                        help_text="Designates that this user has all permissions without explicitly assigning them.",
                        verbose_name="superuser status",
                    ),
                ),
                (
                    "username",
                    models.CharField(
                        error_messages={"unique": "A user with that username already exists."},
                        help_text="Required. 150 characters or fewer. Letters, digits and @/./+/-/_ only.",
                        max_length=150,
                        unique=True,
                        validators=[django.contrib.auth.validators.UnicodeUsernameValidator()],
                        verbose_name="username",
                    ),
                ),
                (
                    "first_name",
                    models.CharField(blank=True, max_length=150, verbose_name="first name"),
                ),
                (
                    "last_name",
                    models.CharField(blank=True, max_length=150, verbose_name="last name"),
                ),
                (
                    "email",
                    models.EmailField(blank=True, max_length=254, verbose_name="email address"),
                ),
                (
                    "is_staff",
                    models.BooleanField(
                        default=False,
                        help_text="Designates whether the user can log into this admin site.",
                        verbose_name="staff status",
                    ),
                ),
                (
                    "is_active",
                    models.BooleanField(
                        default=True,
                        help_text="Designates whether this user should be treated as active. Unselect this instead of deleting accounts.",
                        verbose_name="active",
                    ),
                ),
                (
                    "date_joined",
                    models.DateTimeField(
                        default=django.utils.timezone.now, verbose_name="date joined"
                    ),
                ),
                (
                    "groups",
                    models.ManyToManyField(
                        blank=True,
                        help_text="The groups this user belongs to. A user will get all permissions granted to each of their groups.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.group",
                        verbose_name="groups",
                    ),
                ),
                (
                    "user_permissions",
                    models.ManyToManyField(
                        blank=True,
                        help_text="Specific permissions for this user.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.permission",
                        verbose_name="user permissions",
                    ),
                ),
            ],
            options={
                "verbose_name": "user",
                "verbose_name_plural": "users",
                "abstract": False,
            },
            managers=[
                ("objects", django.contrib.auth.models.UserManager()),
            ],
        ),
        migrations.CreateModel(
            name="ApiToken",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100)),
                ("digest", models.CharField(editable=False, max_length=64, unique=True)),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="api_tokens",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Corpus",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=200)),
                ("domain", models.CharField(default="general", max_length=80)),
                (
                    "role",
                    models.CharField(
                        choices=[
                            ("correct", "To correct"),
                            ("train", "Training data"),
                            ("dev", "Dev data"),
                            ("test", "Test data"),
                        ],
                        max_length=8,
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("importing", "Importing"),
                            ("ready", "Ready"),
                            ("deleted", "Deleted"),
                        ],
                        default="importing",
                        max_length=10,
                    ),
                ),
                (
                    "reparse",
                    models.BooleanField(
                        default=False, verbose_name="newer models may replace the uploaded trees"
                    ),
                ),
                (
                    "columns",
                    models.TextField(default="ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC"),
                ),
                ("header", models.TextField(blank=True)),
                ("conllx", models.BooleanField(default=False)),
                (
                    "frame_format",
                    models.CharField(
                        blank=True,
                        help_text="If the upload held frames outside MISC.",
                        max_length=10,
                    ),
                ),
                (
                    "credit",
                    models.TextField(
                        blank=True, help_text="Who made a public treebank, and its licence."
                    ),
                ),
                ("created", models.DateTimeField(auto_now_add=True)),
                ("deleted", models.DateTimeField(null=True)),
                (
                    "uploader",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "corpora",
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Audit",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("take", models.PositiveIntegerField(help_text="So many consecutive sentences…")),
                ("every", models.PositiveIntegerField(help_text="…in every so many.")),
                ("seed", models.PositiveIntegerField()),
                (
                    "population",
                    models.PositiveIntegerField(help_text="The sentences that it was drawn from."),
                ),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "auditors",
                    models.ManyToManyField(
                        help_text="For them, the editor's next sentence is the sample's.",
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "corpus",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="audits",
                        to="annotator.corpus",
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.CreateModel(
            name="Document",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.TextField()),
                ("text_hash", models.CharField(help_text="Of its first sentence.", max_length=16)),
                (
                    "corpus",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="documents",
                        to="annotator.corpus",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Job",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.CharField(max_length=20)),
                (
                    "key",
                    models.CharField(
                        blank=True,
                        help_text="Requests with the same kind and key make one job.",
                        max_length=40,
                    ),
                ),
                ("title", models.CharField(max_length=300)),
                ("queue", models.CharField(max_length=5)),
                ("priority", models.PositiveSmallIntegerField(help_text="Lower goes first.")),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("pending", "Pending"),
                            ("running", "Running"),
                            ("done", "Done"),
                            ("failed", "Failed"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="pending",
                        max_length=9,
                    ),
                ),
                ("progress", models.FloatField(default=0, help_text="From 0 to 1.")),
                ("payload", models.JSONField(default=dict)),
                ("result", models.JSONField(null=True)),
                ("error", models.TextField(blank=True)),
                ("attempt", models.PositiveIntegerField(default=0)),
                ("run_after", models.DateTimeField(default=django.utils.timezone.now)),
                ("lease_until", models.DateTimeField(null=True)),
                ("created", models.DateTimeField(auto_now_add=True)),
                ("finished", models.DateTimeField(null=True)),
                (
                    "requester",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.CreateModel(
            name="ParserModel",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "number",
                    models.PositiveIntegerField(help_text="Counts from 1 within its project."),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("first", "Quick first training"),
                            ("full", "Full training"),
                            ("update", "Update"),
                            ("uploaded", "Brought in"),
                        ],
                        max_length=8,
                    ),
                ),
                (
                    "packed_new_hashes",
                    models.BinaryField(help_text="Of the texts that its parent had not seen."),
                ),
                (
                    "domains",
                    models.JSONField(default=dict, help_text="Training sentences in each domain."),
                ),
                (
                    "new_sentences",
                    models.PositiveIntegerField(help_text="Those that its parent had not learned."),
                ),
                (
                    "corrected_sentences",
                    models.PositiveIntegerField(help_text="Approved by people until then."),
                ),
                ("corrected_words", models.PositiveIntegerField()),
                ("encoder", models.CharField(blank=True, max_length=40)),
                ("seconds", models.FloatField()),
                (
                    "file",
                    models.FileField(
                        blank=True, help_text="Empty once it has been pruned.", upload_to=""
                    ),
                ),
                (
                    "scored_on",
                    models.CharField(
                        help_text="The held-out data's digest back then.", max_length=64
                    ),
                ),
                (
                    "overlap",
                    models.PositiveIntegerField(
                        default=0,
                        help_text="Dev or test sentences that it, or an ancestor, learned from.",
                    ),
                ),
                ("promoted", models.BooleanField(default=False)),
                ("reason", models.TextField()),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "origin",
                    models.ForeignKey(
                        help_text="The outside model it descends from.",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="annotator.parsermodel",
                    ),
                ),
                (
                    "parent",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="annotator.parsermodel",
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.CreateModel(
            name="HeldOutParses",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("packed_trees", models.BinaryField(help_text="CoNLL-U by `words_hash`.")),
                (
                    "packed_unknown",
                    models.BinaryField(help_text="Their lower-case forms that training lacked."),
                ),
                (
                    "model",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="held_out_parses",
                        to="annotator.parsermodel",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="CascadeScore",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(help_text="Of the cascade.", max_length=16)),
                (
                    "scored_on",
                    models.CharField(help_text="The held-out data's digest.", max_length=64),
                ),
                (
                    "split",
                    models.CharField(
                        choices=[("train", "Train"), ("dev", "Dev"), ("test", "Test")], max_length=5
                    ),
                ),
                ("domain", models.CharField(max_length=80)),
                ("without_rules", models.JSONField()),
                ("with_rules", models.JSONField()),
                ("tallies", models.JSONField(help_text="By rule, and in total.")),
                (
                    "model",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="cascade_scores",
                        to="annotator.parsermodel",
                    ),
                ),
            ],
            options={
                "ordering": ["split", "domain"],
            },
        ),
        migrations.CreateModel(
            name="Prediction",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "conllu",
                    models.TextField(
                        help_text="In CoNLL-U's ten columns, whatever the upload had."
                    ),
                ),
                (
                    "extras",
                    models.JSONField(
                        help_text="Each line's cells in the other columns.", null=True
                    ),
                ),
                ("packed_guesses", models.BinaryField()),
                (
                    "shown",
                    models.BooleanField(
                        default=False,
                        help_text="An editor may have it open, so a newer one does not delete it.",
                    ),
                ),
                (
                    "model",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="predictions",
                        to="annotator.parsermodel",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Preview",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("file_name", models.CharField(max_length=150)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("reading", "Reading"),
                            ("ready", "Ready"),
                            ("applying", "Applying"),
                            ("applied", "Applied"),
                        ],
                        default="reading",
                        max_length=8,
                    ),
                ),
                (
                    "unchanged",
                    models.PositiveIntegerField(
                        default=0, help_text="Sentences that are the same."
                    ),
                ),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "audit",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="previews",
                        to="annotator.audit",
                    ),
                ),
                (
                    "corpus",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="previews",
                        to="annotator.corpus",
                    ),
                ),
                (
                    "job",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="annotator.job",
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.CreateModel(
            name="Project",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=200)),
                (
                    "language",
                    models.CharField(
                        help_text="A code such as it, pl or grc. It picks the UD validator's rules.",
                        max_length=40,
                    ),
                ),
                (
                    "scheme",
                    models.CharField(
                        choices=[
                            ("ud", "Universal Dependencies"),
                            ("own", "The project's own labels"),
                        ],
                        default="ud",
                        max_length=8,
                        verbose_name="label scheme",
                    ),
                ),
                (
                    "queue_order",
                    models.CharField(
                        choices=[
                            ("doubt", "Most doubtful first"),
                            ("file", "In file order"),
                            ("random", "At random"),
                        ],
                        default="random",
                        max_length=8,
                    ),
                ),
                (
                    "legal_sentence_ends",
                    models.BooleanField(
                        default=False,
                        help_text="The convention for statutes, whose lists would otherwise be one long sentence.",
                        verbose_name="in raw text, ; or : before a line break ends a sentence",
                    ),
                ),
                (
                    "encoder",
                    models.CharField(blank=True, max_length=40, verbose_name="pretrained encoder"),
                ),
                (
                    "training_seconds",
                    models.PositiveIntegerField(
                        blank=True,
                        help_text="Leave it empty for 4 minutes, or 15 with an encoder.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(2),
                            django.core.validators.MaxValueValidator(86400),
                        ],
                        verbose_name="time for a full training, in seconds",
                    ),
                ),
                (
                    "recipe",
                    models.JSONField(
                        blank=True,
                        default=dict,
                        help_text="The adaptation regime that full trainings follow.",
                    ),
                ),
                (
                    "guidelines",
                    models.TextField(
                        blank=True,
                        help_text="In Markdown. They open from the editor.",
                        max_length=200000,
                    ),
                ),
                (
                    "require_review",
                    models.BooleanField(
                        default=False,
                        help_text="What already trains, and uploaded training data, is not affected.",
                        verbose_name="a correction trains only after a reviewer accepts it",
                    ),
                ),
                (
                    "double_share",
                    models.PositiveSmallIntegerField(
                        default=0,
                        help_text="Drawn from the sentences that nobody has begun.",
                        validators=[django.core.validators.MaxValueValidator(100)],
                        verbose_name="share of sentences for double annotation, in %",
                    ),
                ),
                (
                    "double_annotators",
                    models.PositiveSmallIntegerField(
                        default=2,
                        validators=[
                            django.core.validators.MinValueValidator(2),
                            django.core.validators.MaxValueValidator(9),
                        ],
                        verbose_name="people for each of them",
                    ),
                ),
                (
                    "proposal_use",
                    models.CharField(
                        choices=[
                            ("shown", "Everyone starts from the parser's proposal"),
                            ("hidden", "Everyone starts from the bare words"),
                            (
                                "half",
                                "Half of the time from the bare words, to measure the parser's sway",
                            ),
                        ],
                        default="shown",
                        max_length=6,
                        verbose_name="in double annotation",
                    ),
                ),
                ("pinned", models.BooleanField(default=False, editable=False)),
                ("created", models.DateTimeField(auto_now_add=True)),
                ("deleted", models.DateTimeField(editable=False, null=True)),
                (
                    "best",
                    models.ForeignKey(
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="annotator.parsermodel",
                    ),
                ),
                (
                    "serving",
                    models.ForeignKey(
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="annotator.parsermodel",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="parsermodel",
            name="project",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="parser_models",
                to="annotator.project",
            ),
        ),
        migrations.CreateModel(
            name="OutsideParse",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=200)),
                (
                    "split",
                    models.CharField(
                        choices=[("train", "Train"), ("dev", "Dev"), ("test", "Test")], max_length=5
                    ),
                ),
                ("domain", models.CharField(max_length=80)),
                ("packed_conllu", models.BinaryField()),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="outside_parses",
                        to="annotator.project",
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.AddField(
            model_name="job",
            name="project",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="jobs",
                to="annotator.project",
            ),
        ),
        migrations.CreateModel(
            name="Invitation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "role",
                    models.PositiveSmallIntegerField(
                        choices=[
                            (10, "Viewer"),
                            (20, "Annotator"),
                            (30, "Reviewer"),
                            (40, "Manager"),
                        ],
                        default=20,
                    ),
                ),
                ("note", models.CharField(blank=True, max_length=100, verbose_name="for whom")),
                ("digest", models.CharField(editable=False, max_length=64, unique=True)),
                ("expires", models.DateTimeField()),
                (
                    "inviter",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="invitations",
                        to="annotator.project",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="FrameType",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100)),
                ("definition", models.TextField(blank=True)),
                ("modality", models.CharField(blank=True, max_length=8)),
                (
                    "elements",
                    models.JSONField(default=list, help_text="Each as an ElementDefinition."),
                ),
                (
                    "lemmas",
                    models.JSONField(
                        default=dict, help_text="Of its triggers, with any own modality."
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="frame_types",
                        to="annotator.project",
                    ),
                ),
            ],
            options={
                "ordering": ["name"],
            },
        ),
        migrations.CreateModel(
            name="FrameLearner",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("weights", models.BinaryField()),
                ("frames", models.PositiveIntegerField(help_text="How many it learned from.")),
                (
                    "fingerprint",
                    models.CharField(help_text="Of the revisions that it saw.", max_length=32),
                ),
                (
                    "scores",
                    models.JSONField(help_text="By cross-validation, as a table.", null=True),
                ),
                (
                    "project",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="frame_learner",
                        to="annotator.project",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Experiment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("target", models.CharField(max_length=80, verbose_name="target domain")),
                ("regimes", models.JSONField()),
                ("seconds", models.PositiveIntegerField(help_text="For each regime.")),
                ("winner", models.CharField(blank=True, help_text="On dev.", max_length=20)),
                ("tables", models.JSONField(default=list)),
                (
                    "packed_evidence",
                    models.BinaryField(
                        default=b"",
                        help_text="The held-out revisions, and each regime's parses of them.",
                    ),
                ),
                (
                    "job",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="experiment",
                        to="annotator.job",
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="experiments",
                        to="annotator.project",
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.AddField(
            model_name="corpus",
            name="project",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="corpora",
                to="annotator.project",
            ),
        ),
        migrations.CreateModel(
            name="CascadeRule",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.PositiveIntegerField()),
                ("name", models.CharField(max_length=200)),
                ("text", models.TextField()),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("active", "Active"),
                            ("off", "Off"),
                            ("suggested", "Suggested"),
                            ("rejected", "Rejected"),
                        ],
                        default="active",
                        max_length=9,
                    ),
                ),
                (
                    "evidence",
                    models.JSONField(
                        default=dict,
                        help_text="A learned rule's counts on the corrections and on held-out data.",
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rules",
                        to="annotator.project",
                    ),
                ),
            ],
            options={
                "ordering": ["position", "id"],
            },
        ),
        migrations.CreateModel(
            name="Batch",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("title", models.CharField(max_length=150)),
                (
                    "rules",
                    models.TextField(
                        blank=True, help_text="Empty where another tool made the changes."
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("preparing", "Preparing"),
                            ("preview", "Preview"),
                            ("applied", "Applied"),
                            ("reverted", "Reverted"),
                        ],
                        default="preparing",
                        max_length=9,
                    ),
                ),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "author",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "job",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="annotator.job",
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="batches",
                        to="annotator.project",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "batches",
                "ordering": ["-id"],
            },
        ),
        migrations.CreateModel(
            name="Release",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=40)),
                (
                    "treebank",
                    models.CharField(
                        help_text="The short name in its files' names.", max_length=30
                    ),
                ),
                ("licence", models.CharField(blank=True, max_length=200)),
                ("notes", models.TextField(blank=True)),
                ("file", models.FileField(upload_to="")),
                ("file_name", models.CharField(max_length=200)),
                ("size", models.PositiveBigIntegerField()),
                ("sha256", models.CharField(max_length=64)),
                ("statistics", models.JSONField(help_text="By split.")),
                ("errors", models.PositiveIntegerField(help_text="The validator's.")),
                ("warnings", models.PositiveIntegerField(help_text="The validator's.")),
                (
                    "left_out",
                    models.PositiveIntegerField(
                        help_text="Sentences whose text another split has."
                    ),
                ),
                ("model_number", models.PositiveIntegerField(null=True)),
                (
                    "packed_contents",
                    models.BinaryField(help_text="By split: its file, and its sentences' ids."),
                ),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "author",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="releases",
                        to="annotator.project",
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.CreateModel(
            name="Revision",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "conllu",
                    models.TextField(
                        help_text="In CoNLL-U's ten columns, whatever the upload had."
                    ),
                ),
                (
                    "extras",
                    models.JSONField(
                        help_text="Each line's cells in the other columns.", null=True
                    ),
                ),
                (
                    "version",
                    models.PositiveIntegerField(help_text="It was made from the version before."),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("upload", "Upload"),
                            ("draft", "Draft"),
                            ("approval", "Approval"),
                            ("split", "Split"),
                            ("merge", "Merge"),
                            ("status", "Status"),
                            ("review", "Review"),
                            ("batch", "Batch"),
                        ],
                        max_length=8,
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("new", "New"),
                            ("draft", "Draft"),
                            ("skipped", "Skipped"),
                            ("approved", "Approved"),
                            ("reviewed", "Reviewed"),
                            ("excluded", "Excluded"),
                        ],
                        max_length=8,
                    ),
                ),
                (
                    "note",
                    models.CharField(
                        blank=True, help_text="The tool that made it, if any.", max_length=200
                    ),
                ),
                (
                    "corrections",
                    models.PositiveIntegerField(
                        default=0,
                        help_text="Words whose head or relation differs from the tree it started from.",
                    ),
                ),
                ("active_seconds", models.FloatField(null=True)),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "author",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "prediction",
                    models.ForeignKey(
                        help_text="What it started from.",
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="revisions",
                        to="annotator.prediction",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Ruling",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(max_length=16)),
                (
                    "prediction",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="ruling",
                        to="annotator.prediction",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Sentence",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.PositiveIntegerField()),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("new", "New"),
                            ("draft", "Draft"),
                            ("skipped", "Skipped"),
                            ("approved", "Approved"),
                            ("reviewed", "Reviewed"),
                            ("excluded", "Excluded"),
                        ],
                        default="new",
                        max_length=8,
                    ),
                ),
                (
                    "split",
                    models.CharField(
                        choices=[("train", "Train"), ("dev", "Dev"), ("test", "Test")],
                        default="train",
                        max_length=5,
                    ),
                ),
                (
                    "split_settled",
                    models.BooleanField(
                        default=False,
                        help_text="Until its first approval, a sentence's split can still change.",
                    ),
                ),
                ("version", models.PositiveIntegerField(default=1)),
                (
                    "edited",
                    models.BooleanField(default=False, help_text="A person has saved a tree."),
                ),
                (
                    "annotators",
                    models.PositiveSmallIntegerField(
                        default=1,
                        help_text="Above 1, people annotate it apart until a reviewer adjudicates.",
                    ),
                ),
                ("doubt", models.FloatField(null=True)),
                (
                    "random_place",
                    models.PositiveIntegerField(default=annotator.models.sentence.random_place),
                ),
                (
                    "flag",
                    models.TextField(
                        blank=True, help_text="The first flaw in its saved tree's structure."
                    ),
                ),
                (
                    "warnings",
                    models.PositiveIntegerField(
                        help_text="Linguistic warnings on its saved tree; empty until it is checked.",
                        null=True,
                    ),
                ),
                ("sent_id", models.CharField(blank=True, max_length=200)),
                ("comments", models.TextField(blank=True)),
                ("text", models.TextField()),
                ("word_count", models.PositiveIntegerField()),
                ("words_hash", models.CharField(max_length=16)),
                ("text_hash", models.CharField(max_length=16)),
                (
                    "former_hashes",
                    models.JSONField(
                        default=list,
                        help_text="Of the texts it had before an edit, a split or a merge.",
                    ),
                ),
                (
                    "approved",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="annotator.revision",
                    ),
                ),
                (
                    "corpus",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sentences",
                        to="annotator.corpus",
                    ),
                ),
                (
                    "document",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sentences",
                        to="annotator.document",
                    ),
                ),
                (
                    "merged_into",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="merged",
                        to="annotator.sentence",
                    ),
                ),
                (
                    "prediction",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="annotator.prediction",
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sentences",
                        to="annotator.project",
                    ),
                ),
                (
                    "revision",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="annotator.revision",
                    ),
                ),
                (
                    "split_from",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="annotator.sentence",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SampledSentence",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "conllu",
                    models.TextField(
                        help_text="In CoNLL-U's ten columns, whatever the upload had."
                    ),
                ),
                (
                    "extras",
                    models.JSONField(
                        help_text="Each line's cells in the other columns.", null=True
                    ),
                ),
                (
                    "run",
                    models.PositiveIntegerField(
                        help_text="Consecutive sentences share this number."
                    ),
                ),
                (
                    "version",
                    models.PositiveIntegerField(help_text="Later versions are edits of this tree."),
                ),
                (
                    "audit",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sample",
                        to="annotator.audit",
                    ),
                ),
                (
                    "sentence",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sampled",
                        to="annotator.sentence",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.AddField(
            model_name="revision",
            name="sentence",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="revisions",
                to="annotator.sentence",
            ),
        ),
        migrations.AddField(
            model_name="prediction",
            name="sentence",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="predictions",
                to="annotator.sentence",
            ),
        ),
        migrations.CreateModel(
            name="FactVerdict",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "key",
                    models.CharField(
                        help_text="Tells apart a rule's matches in a sentence.", max_length=24
                    ),
                ),
                ("text", models.TextField()),
                ("captures", models.JSONField(default=dict)),
                ("accepted", models.BooleanField()),
                (
                    "author",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "rule",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="verdicts",
                        to="annotator.extractionrule",
                    ),
                ),
                (
                    "sentence",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="annotator.sentence",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Change",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "conllu",
                    models.TextField(
                        help_text="In CoNLL-U's ten columns, whatever the upload had."
                    ),
                ),
                (
                    "extras",
                    models.JSONField(
                        help_text="Each line's cells in the other columns.", null=True
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("conflict", "conflict"),
                            ("refused", "refused"),
                            ("changed", "changed"),
                            ("added", "added"),
                            ("confirmed", "confirmed"),
                            ("unmarked", "unmarked"),
                            ("stale", "stale"),
                            ("missing", "missing"),
                        ],
                        max_length=9,
                    ),
                ),
                ("reason", models.TextField(blank=True)),
                (
                    "version",
                    models.PositiveIntegerField(
                        default=0, help_text="The sentence's, at the preview."
                    ),
                ),
                (
                    "before",
                    models.TextField(blank=True, help_text="The tree that it would replace."),
                ),
                (
                    "outcome",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("chosen", "Chosen"),
                            ("saved", "Saved"),
                            ("overtaken", "Overtaken"),
                        ],
                        default="waiting",
                        max_length=9,
                    ),
                ),
                (
                    "preview",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="changes",
                        to="annotator.preview",
                    ),
                ),
                (
                    "after",
                    models.ForeignKey(
                        help_text="What an added sentence follows.",
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="annotator.sentence",
                    ),
                ),
                (
                    "sentence",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="annotator.sentence",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="BatchChange",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "version",
                    models.PositiveIntegerField(help_text="Of the sentence, at the preview."),
                ),
                ("packed_trees", models.BinaryField()),
                (
                    "marked",
                    models.JSONField(default=list, help_text="The IDs of the matched words."),
                ),
                ("ticked", models.BooleanField(default=True)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("proposed", "Proposed"),
                            ("refused", "Refused"),
                            ("applied", "Applied"),
                            ("skipped", "Skipped"),
                            ("reverted", "Reverted"),
                            ("kept", "Kept"),
                        ],
                        default="proposed",
                        max_length=8,
                    ),
                ),
                (
                    "note",
                    models.TextField(blank=True, help_text="Why it was refused, skipped or kept."),
                ),
                (
                    "in_approved",
                    models.BooleanField(default=False, help_text="It changed the approved tree."),
                ),
                (
                    "batch",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="changes",
                        to="annotator.batch",
                    ),
                ),
                (
                    "revision",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="annotator.revision",
                    ),
                ),
                (
                    "sentence",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="batch_changes",
                        to="annotator.sentence",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Assignment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "until",
                    models.DateTimeField(
                        help_text="A draw lapses; a manager's batch does not.", null=True
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="assignments",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "sentence",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="assignments",
                        to="annotator.sentence",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Annotation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "conllu",
                    models.TextField(
                        help_text="In CoNLL-U's ten columns, whatever the upload had."
                    ),
                ),
                (
                    "extras",
                    models.JSONField(
                        help_text="Each line's cells in the other columns.", null=True
                    ),
                ),
                (
                    "number",
                    models.PositiveIntegerField(
                        help_text="Counts this person's saves of the sentence."
                    ),
                ),
                (
                    "finished",
                    models.BooleanField(help_text="Approved by its author, and not a draft."),
                ),
                (
                    "proposal",
                    models.TextField(
                        blank=True, help_text="The parser's tree at the time, if any."
                    ),
                ),
                (
                    "saw_proposal",
                    models.BooleanField(help_text="Whether the author started from that tree."),
                ),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "author",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "sentence",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="annotations",
                        to="annotator.sentence",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Snapshot",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(max_length=64)),
                (
                    "packed_gaps",
                    models.BinaryField(help_text="The steps between its sorted revision ids."),
                ),
                ("sentences", models.PositiveIntegerField()),
                ("words", models.PositiveIntegerField()),
                (
                    "project",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="snapshots",
                        to="annotator.project",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="parsermodel",
            name="snapshot",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="+",
                to="annotator.snapshot",
            ),
        ),
        migrations.CreateModel(
            name="Evaluation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "split",
                    models.CharField(
                        choices=[("train", "Train"), ("dev", "Dev"), ("test", "Test")], max_length=5
                    ),
                ),
                ("domain", models.CharField(max_length=80)),
                ("scores", models.JSONField()),
                ("breakdowns", models.JSONField(default=dict)),
                (
                    "correct",
                    models.JSONField(help_text="For each sentence, the words with the right arc."),
                ),
                (
                    "overlap",
                    models.PositiveIntegerField(
                        default=0,
                        help_text="Sentences that the model learned from, which inflate the scores.",
                    ),
                ),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "model",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="evaluations",
                        to="annotator.parsermodel",
                    ),
                ),
                (
                    "snapshot",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="evaluations",
                        to="annotator.snapshot",
                    ),
                ),
            ],
            options={
                "ordering": ["-model_id", "-id"],
            },
        ),
        migrations.CreateModel(
            name="Suspect",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "arc",
                    models.CharField(
                        help_text="Names the arc, whatever its words' IDs are.", max_length=16
                    ),
                ),
                (
                    "rival",
                    models.JSONField(
                        help_text="The likelier head, by name, and relation.", null=True
                    ),
                ),
                ("score", models.FloatField()),
                ("reasons", models.JSONField()),
                ("dismissed", models.BooleanField(default=False)),
                (
                    "sentence",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="suspects",
                        to="annotator.sentence",
                    ),
                ),
            ],
            options={
                "ordering": ["-score", "id"],
            },
        ),
        migrations.CreateModel(
            name="Thread",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "word",
                    models.CharField(
                        blank=True, help_text="The ID of the arc's dependent.", max_length=20
                    ),
                ),
                (
                    "form",
                    models.CharField(
                        blank=True, help_text="Its form then: IDs can shift.", max_length=200
                    ),
                ),
                (
                    "is_flag",
                    models.BooleanField(default=False, help_text="It waits for a reviewer."),
                ),
                ("resolved", models.BooleanField(default=False)),
                (
                    "author",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "followers",
                    models.ManyToManyField(
                        related_name="followed_threads", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "last_author",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "sentence",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="threads",
                        to="annotator.sentence",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Comment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.TextField(max_length=5000)),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "author",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "thread",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="comments",
                        to="annotator.thread",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Token",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("line", models.PositiveIntegerField()),
                ("conll_id", models.TextField(verbose_name="ID")),
                ("form", models.TextField()),
                ("lemma", models.TextField()),
                ("upos", models.TextField()),
                ("xpos", models.TextField()),
                ("feats", models.TextField()),
                ("head", models.TextField()),
                ("deprel", models.TextField()),
                ("deps", models.TextField()),
                ("misc", models.TextField()),
                (
                    "extra",
                    models.TextField(blank=True, help_text="The other columns, separated by tabs."),
                ),
                (
                    "sentence",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tokens",
                        to="annotator.sentence",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ToolModel",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "tool",
                    models.CharField(
                        choices=[("retag", "Converter"), ("zerosubj", "Detector")], max_length=8
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("corpora", models.JSONField(help_text="The IDs of those that it learns from.")),
                ("source", models.CharField(blank=True, max_length=10)),
                ("target", models.CharField(blank=True, max_length=10)),
                (
                    "lexicon",
                    models.FileField(
                        blank=True, help_text="Each word's possible target tags.", upload_to=""
                    ),
                ),
                ("lexicon_name", models.CharField(blank=True, max_length=200)),
                (
                    "verbs",
                    models.CharField(blank=True, help_text="The verb classes.", max_length=200),
                ),
                (
                    "impersonal",
                    models.JSONField(help_text="Verbs that have no subject to drop.", null=True),
                ),
                ("file", models.FileField(blank=True, upload_to="")),
                (
                    "examples",
                    models.PositiveIntegerField(default=0, help_text="Words, or finite verbs."),
                ),
                (
                    "corrections",
                    models.PositiveIntegerField(
                        default=0,
                        help_text="The sentences among them in which people checked the tool's answers.",
                    ),
                ),
                ("accuracy", models.FloatField(help_text="By cross-validation.", null=True)),
                ("packed_rules", models.BinaryField(default=b"")),
                ("packed_report", models.BinaryField(default=b"")),
                (
                    "removed",
                    models.BooleanField(
                        default=False, help_text="The row stays, to tell which tags a machine made."
                    ),
                ),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "author",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "job",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="annotator.job",
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tool_models",
                        to="annotator.project",
                    ),
                ),
                (
                    "target_corpus",
                    models.ForeignKey(
                        help_text="The same text with the target tags.",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="annotator.corpus",
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.CreateModel(
            name="ToolCase",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[("doubt", "Doubt"), ("suspect", "Suspect")], max_length=7
                    ),
                ),
                ("word", models.PositiveIntegerField(help_text="Its ID.")),
                ("form", models.TextField()),
                ("answer", models.TextField(help_text="The one in question: a tag, or Yes or No.")),
                (
                    "chance",
                    models.FloatField(help_text="That the answer is right, as the tool sees it."),
                ),
                (
                    "confirmed",
                    models.BooleanField(default=False, help_text="A person says that it is right."),
                ),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "batch",
                    models.ForeignKey(
                        help_text="Of a doubt.",
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="cases",
                        to="annotator.batch",
                    ),
                ),
                (
                    "sentence",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tool_cases",
                        to="annotator.sentence",
                    ),
                ),
                (
                    "model",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="cases",
                        to="annotator.toolmodel",
                    ),
                ),
            ],
            options={
                "ordering": ["chance", "id"],
            },
        ),
        migrations.AddField(
            model_name="batch",
            name="tool_model",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="batches",
                to="annotator.toolmodel",
            ),
        ),
        migrations.CreateModel(
            name="Topic",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=200)),
                (
                    "method",
                    models.CharField(
                        choices=[("query", "The query (TF-IDF)"), ("classifier", "The classifier")],
                        default="query",
                        max_length=10,
                    ),
                ),
                (
                    "cut",
                    models.PositiveIntegerField(
                        blank=True,
                        help_text="How many sentences to retrieve; empty for one a document.",
                        null=True,
                    ),
                ),
                (
                    "left_out",
                    models.ManyToManyField(
                        blank=True,
                        help_text="Every other corpus is read, later uploads too.",
                        related_name="+",
                        to="annotator.corpus",
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="topics",
                        to="annotator.project",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="TermChoice",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("term", models.CharField(max_length=200)),
                ("in_query", models.BooleanField()),
                (
                    "topic",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="term_choices",
                        to="annotator.topic",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Mark",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("relevant", models.BooleanField()),
                (
                    "author",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "sentence",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="topic_marks",
                        to="annotator.sentence",
                    ),
                ),
                (
                    "topic",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="marks",
                        to="annotator.topic",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.AddField(
            model_name="extractionrule",
            name="topic",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="rules",
                to="annotator.topic",
            ),
        ),
        migrations.CreateModel(
            name="WordClass",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                ("words", models.TextField(help_text="Forms or lemmas, with commas between them.")),
                (
                    "project",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="word_classes",
                        to="annotator.project",
                    ),
                ),
            ],
            options={
                "ordering": ["name"],
            },
        ),
        migrations.CreateModel(
            name="Worker",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("host", models.CharField(max_length=255)),
                ("queue", models.CharField(max_length=5)),
                ("seen", models.DateTimeField()),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("host", "queue"), name="one_worker")
                ],
            },
        ),
        migrations.CreateModel(
            name="Membership",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "role",
                    models.PositiveSmallIntegerField(
                        choices=[
                            (10, "Viewer"),
                            (20, "Annotator"),
                            (30, "Reviewer"),
                            (40, "Manager"),
                        ],
                        default=20,
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to="annotator.project",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("project", "user"), name="one_membership")
                ],
            },
        ),
        migrations.CreateModel(
            name="Label",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "column",
                    models.CharField(
                        choices=[
                            ("deprel", "Relations"),
                            ("upos", "UPOS tags"),
                            ("xpos", "XPOS tags"),
                            ("feats", "Features"),
                        ],
                        max_length=8,
                    ),
                ),
                ("value", models.CharField(max_length=200)),
                ("description", models.CharField(blank=True, max_length=500)),
                ("allowed", models.BooleanField(default=True)),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="labels",
                        to="annotator.project",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("project", "column", "value"), name="one_label")
                ],
            },
        ),
        migrations.AddIndex(
            model_name="job",
            index=models.Index(fields=["state", "queue"], name="annotator_j_state_dd30d4_idx"),
        ),
        migrations.AddIndex(
            model_name="job",
            index=models.Index(
                fields=["project", "queue", "lease_until"], name="annotator_j_project_3228dd_idx"
            ),
        ),
        migrations.AddConstraint(
            model_name="job",
            constraint=models.UniqueConstraint(
                condition=models.Q(("state__in", ("pending", "running"))),
                fields=("project", "kind", "key", "state"),
                name="one_pending_and_one_running",
            ),
        ),
        migrations.AddConstraint(
            model_name="frametype",
            constraint=models.UniqueConstraint(fields=("project", "name"), name="one_frame_type"),
        ),
        migrations.AddConstraint(
            model_name="cascaderule",
            constraint=models.UniqueConstraint(fields=("project", "name"), name="one_rule_name"),
        ),
        migrations.AddConstraint(
            model_name="release",
            constraint=models.UniqueConstraint(fields=("project", "name"), name="one_release"),
        ),
        migrations.AddIndex(
            model_name="sentence",
            index=models.Index(
                fields=["corpus", "position"], name="annotator_s_corpus__a36acc_idx"
            ),
        ),
        migrations.AddIndex(
            model_name="sentence",
            index=models.Index(fields=["corpus", "sent_id"], name="annotator_s_corpus__31fc2a_idx"),
        ),
        migrations.AddIndex(
            model_name="sentence",
            index=models.Index(
                fields=["corpus", "status", "merged_into", "approved"],
                name="annotator_s_corpus__74900d_idx",
            ),
        ),
        migrations.AddIndex(
            model_name="sentence",
            index=models.Index(
                fields=["project", "text_hash"], name="annotator_s_project_f23ada_idx"
            ),
        ),
        migrations.AddIndex(
            model_name="sentence",
            index=models.Index(
                condition=models.Q(("edited", True)), fields=["project"], name="edited"
            ),
        ),
        migrations.AddIndex(
            model_name="sentence",
            index=models.Index(
                fields=["project", "status", "-doubt"], name="annotator_s_project_dbd140_idx"
            ),
        ),
        migrations.AddIndex(
            model_name="sentence",
            index=models.Index(
                fields=["project", "status", "random_place"], name="annotator_s_project_4c062d_idx"
            ),
        ),
        migrations.AddIndex(
            model_name="sentence",
            index=models.Index(
                condition=models.Q(("approved__isnull", False)),
                fields=["approved"],
                name="has_approved",
            ),
        ),
        migrations.AddIndex(
            model_name="sentence",
            index=models.Index(
                condition=models.Q(("merged_into__isnull", False)),
                fields=["merged_into"],
                name="has_merged_into",
            ),
        ),
        migrations.AddConstraint(
            model_name="revision",
            constraint=models.UniqueConstraint(fields=("sentence", "version"), name="one_version"),
        ),
        migrations.AddConstraint(
            model_name="factverdict",
            constraint=models.UniqueConstraint(
                fields=("rule", "sentence", "key"), name="one_fact_verdict"
            ),
        ),
        migrations.AddConstraint(
            model_name="assignment",
            constraint=models.UniqueConstraint(fields=("sentence", "user"), name="one_assignment"),
        ),
        migrations.AddConstraint(
            model_name="annotation",
            constraint=models.UniqueConstraint(
                fields=("sentence", "author", "number"), name="one_annotation"
            ),
        ),
        migrations.AddConstraint(
            model_name="snapshot",
            constraint=models.UniqueConstraint(fields=("project", "digest"), name="one_snapshot"),
        ),
        migrations.AddConstraint(
            model_name="parsermodel",
            constraint=models.UniqueConstraint(fields=("project", "number"), name="one_number"),
        ),
        migrations.AddConstraint(
            model_name="evaluation",
            constraint=models.UniqueConstraint(
                fields=("model", "split", "domain"), name="one_evaluation"
            ),
        ),
        migrations.AddConstraint(
            model_name="suspect",
            constraint=models.UniqueConstraint(fields=("sentence", "arc"), name="one_suspect"),
        ),
        migrations.AddConstraint(
            model_name="toolmodel",
            constraint=models.UniqueConstraint(
                fields=("project", "tool", "number"), name="one_tool_model"
            ),
        ),
        migrations.AddConstraint(
            model_name="termchoice",
            constraint=models.UniqueConstraint(fields=("topic", "term"), name="one_term_choice"),
        ),
        migrations.AddConstraint(
            model_name="mark",
            constraint=models.UniqueConstraint(fields=("topic", "sentence"), name="one_mark"),
        ),
        migrations.AddConstraint(
            model_name="wordclass",
            constraint=models.UniqueConstraint(fields=("project", "name"), name="one_word_class"),
        ),
    ]
