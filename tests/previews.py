"""Hands in a file through the API, and applies its preview."""


def preview(client, path, data, name="edited.conllu"):
    """The preview, once the file has been compared."""
    content = data.encode() if isinstance(data, str) else data
    started = client.call("POST", path, form={"file": (name, content)})
    job = client.finished(started["job"])
    assert job["state"] == "done", job["error"]
    return client.get(f"previews/{started['id']}/")


def counts(shown, of="sentences"):
    return {kind: group[of] for kind, group in shown["changes"].items() if group[of]}


def take(client, shown, kind):
    client.post(f"previews/{shown['id']}/changes/", {"kind": kind, "take": True})


def apply(client, shown, **options):
    job = client.finished(client.post(f"previews/{shown['id']}/apply/", options)["job"])
    assert job["state"] == "done", job["error"]
    return client.get(f"previews/{shown['id']}/")
