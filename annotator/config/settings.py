"""Django's settings. docs/deployment.md lists the environment variables."""

from datetime import timedelta
from importlib.resources import files
from pathlib import Path
from urllib.parse import quote

import environ

from annotator.config.data_folder import open_data_folder, stored_secret
from annotator.config.numerics import multiply_on_one_thread

multiply_on_one_thread()
env = environ.Env()
_FRONTEND = Path(str(files("frontend")))  # each capability has its templates and static files

DATA_DIR = open_data_folder()
SECRET_KEY = env.str("TREEMEND_SECRET_KEY", "") or stored_secret(DATA_DIR)
DEBUG = env.bool("TREEMEND_DEBUG", False)
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *env.list("TREEMEND_ALLOWED_HOSTS", default=[])]

INSTALLED_APPS = [
    "annotator",
    "frontend",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "axes",
    "django_filters",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "rest_framework",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "frontend.middleware.content_security_policy",
    "frontend.middleware.size_limit",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "frontend.idempotency.once_only",  # outside the session, so that it can repeat its cookie
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.auth.middleware.LoginRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "annotator.config.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": sorted(_FRONTEND.glob("*/templates")),
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "frontend.accounts.context.sign_in_provider",
            ],
        },
    },
]
FORM_RENDERER = "frontend.form_rendering.FormRenderer"
TIME_ZONE = env.str("TREEMEND_TIME_ZONE", "UTC")

# Data

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
if env.str("DATABASE_URL", ""):
    DATABASES = {"default": env.db("DATABASE_URL")}
else:
    DATABASES = {
        "default": {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "treemend.sqlite3"}
    }
DATABASES["default"] |= {"CONN_MAX_AGE": 300, "CONN_HEALTH_CHECKS": True}
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    DATABASES["default"]["ENGINE"] = "annotator.db.sqlite3"
    # A deferred transaction that reads and then writes fails at once under contention.
    DATABASES["default"]["OPTIONS"] = {
        "init_command": "PRAGMA journal_mode=WAL",
        "transaction_mode": "IMMEDIATE",
        "timeout": 30,
    }
CACHES = {
    "default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"},
    "shared": {  # among processes
        "BACKEND": "django.core.cache.backends.filebased.FileBasedCache",
        "LOCATION": DATA_DIR / "counts",
        "TIMEOUT": None,
        "OPTIONS": {"MAX_ENTRIES": 3000},
    },
}
MEDIA_ROOT = Path(env.str("TREEMEND_FILES_DIR", "") or DATA_DIR / "files")
MAX_UPLOAD_BYTES = 500 * 2**20
DATA_UPLOAD_MAX_MEMORY_SIZE = 10 * 2**20
DATA_UPLOAD_MAX_NUMBER_FILES = 2000
FILE_UPLOAD_HANDLERS = [
    "django.core.files.uploadhandler.MemoryFileUploadHandler",
    "frontend.upload_handler.OneFileUploadHandler",
]

# Jobs

BROKER_FILE = DATA_DIR / "broker.sqlite3"
LOCAL_BROKER_URL = f"sqla+sqlite:///{quote(str(BROKER_FILE))}"
BROKER_URL = env.str("TREEMEND_BROKER_URL", "") or LOCAL_BROKER_URL
INFERENCE_URL = env.str("TREEMEND_INFERENCE_URL", "")  # `serve` starts its own
WORKER_THREADS = env.int("TREEMEND_WORKER_THREADS", 1)
TREEBANK_SOURCE = env.str("TREEMEND_TREEBANK_SOURCE", "")

# Static files are served from the packages themselves, so there is no build step.

STATIC_URL = "/static/"
STATIC_ROOT = None
STATICFILES_DIRS = [
    *sorted(_FRONTEND.glob("*/static")),
    ("plotly", str(files("plotly") / "package_data")),
]
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 0

# Sign-in

AUTH_USER_MODEL = "annotator.User"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = LOGOUT_REDIRECT_URL = "login"
LOGIN_REDIRECT_URL = "projects"
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = timedelta(minutes=10)
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_LOCKOUT_TEMPLATE = "accounts/locked_out.html"
AXES_RESET_ON_SUCCESS = True

OIDC_URL = env.str("TREEMEND_OIDC_URL", "").rstrip("/")
OIDC_NAME = env.str("TREEMEND_OIDC_NAME", "your institution")
OIDC_SIGN_UP = env.bool("TREEMEND_OIDC_SIGN_UP", False)
if OIDC_URL:
    INSTALLED_APPS += [
        "allauth",
        "allauth.account",
        "allauth.socialaccount",
        "allauth.socialaccount.providers.openid_connect",
    ]
    MIDDLEWARE.append("allauth.account.middleware.AccountMiddleware")
    SOCIALACCOUNT_ADAPTER = "frontend.accounts.single_sign_on.Adapter"
    # The pages' security policy lets no form lead to another host.
    SOCIALACCOUNT_LOGIN_ON_GET = True
    _provider = {
        "provider_id": "sso",
        "name": OIDC_NAME,
        "client_id": env.str("TREEMEND_OIDC_CLIENT_ID"),
        "secret": env.str("TREEMEND_OIDC_CLIENT_SECRET"),
        "settings": {"server_url": OIDC_URL, "oauth_pkce_enabled": True},
    }
    SOCIALACCOUNT_PROVIDERS = {"openid_connect": {"APPS": [_provider]}}

HTTPS = env.bool("TREEMEND_HTTPS", False)
PROXIES = env.int("TREEMEND_PROXIES", int(HTTPS))  # in front of the site; TLS needs one
AXES_CLIENT_IP_CALLABLE = "frontend.middleware.client_address"
if HTTPS:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
    SECURE_HSTS_SECONDS = 30 * 24 * 3600
    # HSTS for subdomains, and preloading, would bind sites that are not Treemend's to decide for.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

# API

REQUESTS_A_MINUTE = env.int("TREEMEND_REQUESTS_A_MINUTE", 12_000)
REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "api.authentication.HashedTokenAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["api.permissions.IsSamePerson"],
    "DEFAULT_THROTTLE_CLASSES": ["api.throttling.RequestRate"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PAGINATION_CLASS": "api.pagination.Pages",
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "api.errors.explain",
    "URL_FORMAT_OVERRIDE": None,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Treemend API",
    "DESCRIPTION": "Send `Authorization: Token …`, with a token from your account page.",
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "COMPONENT_SPLIT_REQUEST": True,
    "SERVE_INCLUDE_SCHEMA": False,
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "ENUM_NAME_OVERRIDES": {
        "CorpusRole": "annotator.corpora.models.corpus.CorpusRole",
        "JobState": "annotator.jobs.models.JobState",
        "SentenceStatus": "annotator.corpora.models.sentence.Status",
        "TagColumns": ["xpos", "upos", "upos+feats"],
        "Split": "annotator.corpora.models.sentence.Split",
    },
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": env.str("TREEMEND_LOG_LEVEL", "WARNING")},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "waitress.queue": {"level": "ERROR"},
    },
}
