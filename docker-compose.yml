# Treemend for a team. docs/deployment.md says what to put in .env first.

x-treemend: &treemend
  build:
    context: .
    args:
      EXTRAS: ${TREEMEND_EXTRAS:-production}
  init: true
  restart: unless-stopped
  env_file:
    - path: .env # every setting in it reaches the site
      required: false
  environment:
    TREEMEND_INFERENCE_URL: http://inference:8001
    DATABASE_URL: postgres://treemend:${POSTGRES_PASSWORD:?set it in .env, with openssl rand -hex 24}@postgres/treemend
    TREEMEND_BROKER_URL: redis://:${REDIS_PASSWORD:?set it in .env, with openssl rand -hex 24}@redis/0
  volumes:
    - data:/data
    - cache:/cache # the encoder, and its word vectors
  depends_on:
    setup:
      condition: service_completed_successfully

x-timing: &timing
  interval: 30s
  timeout: 15s
  retries: 3
  start_period: 60s

services:
  setup:
    <<: *treemend
    command: ["treemend", "setup", "--no-demo"]
    restart: "no"
    depends_on:
      postgres:
        condition: service_healthy
      redis:
        condition: service_healthy

  web:
    <<: *treemend
    command:
      - gunicorn
      - annotator.config.wsgi
      - --bind=0.0.0.0:8000
      - --workers=4 # with fewer, two people's requests often share one process and its GIL
      - --threads=8
      - --preload
      - --limit-request-line=0 # a search is in the address, and can be longer than 8 kB
    ports:
      - "${TREEMEND_LISTEN:-127.0.0.1:8000}:8000"
    healthcheck:
      <<: *timing
      test: ["CMD", "python", "-c", "import urllib.request as u; u.urlopen('http://127.0.0.1:8000/healthz')"]

  inference:
    <<: *treemend
    command: ["treemend", "inference", "--host=0.0.0.0", "--port=8001"]

  worker-short:
    <<: *treemend
    command: ["treemend", "worker", "short"]
    cpu_shares: 128 # of the site's 1024, so that on a shared core people go ahead of training
    healthcheck:
      <<: *timing
      test: ["CMD", "treemend", "worker", "short", "--check"]

  worker-long:
    <<: *treemend
    command: ["treemend", "worker", "long"]
    cpu_shares: 128
    healthcheck:
      <<: *timing
      test: ["CMD", "treemend", "worker", "long", "--check"]

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: treemend
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: ["CMD", "pg_isready", "--host=127.0.0.1", "--username=treemend"]
      interval: 5s
      retries: 20

  redis:
    image: redis:7
    restart: unless-stopped
    # The Job table is the truth, so nothing in Redis needs to outlive it.
    command: ["redis-server", "--requirepass", "${REDIS_PASSWORD:?}", "--save", ""]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?}
    healthcheck:
      test: ["CMD-SHELL", "redis-cli ping | grep -q PONG"]
      interval: 5s
      retries: 20

volumes:
  cache:
  data:
  postgres:
