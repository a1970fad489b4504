FROM python:3.11-slim

ENV PIP_NO_CACHE_DIR=1 PIP_ROOT_USER_ACTION=ignore PYTHONUNBUFFERED=1 \
    TREEMEND_DATA_DIR=/data TREEMEND_CACHE_DIR=/cache HF_HOME=/cache/huggingface
WORKDIR /source

# Syncing with git over SSH runs OpenSSH's client.
RUN apt-get update && apt-get install --yes --no-install-recommends openssh-client \
    && rm -rf /var/lib/apt/lists/*

COPY requirements.lock ./
COPY scripts/install-torch.sh scripts/
RUN sh scripts/install-torch.sh pip

ARG EXTRAS=production
COPY . .
RUN pip install --constraint requirements.lock ".[${EXTRAS}]" \
    && useradd --create-home treemend \
    && install --directory --owner treemend /data /cache

USER treemend
WORKDIR /data
EXPOSE 8000
