"""Hands in a file through the API, and applies its preview."""


def preview(client, path, data, name="edited.conllu"):
    """The preview, once the file has been compared."""
    content = data.encode() if isinstance(data, str) else data
    started = client.call("POST", path, form={"file": (name, content)})
    client.result(started)
    return client.get(f"previews/{started['id']}/")


def counts(shown, of="sentences"):
    return {kind: group[of] for kind, group in shown["changes"].items() if group[of]}


def take(client, shown, kind):
    client.post(f"previews/{shown['id']}/changes/", {"kind": kind, "take": True})


def apply(client, shown, **options):
    client.result(client.post(f"previews/{shown['id']}/apply/", options))
    return client.get(f"previews/{shown['id']}/")
