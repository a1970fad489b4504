"""The SSH key with which Treemend signs in to one repository."""

from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey


def new_private_key() -> str:
    encoding, layout = serialization.Encoding.PEM, serialization.PrivateFormat.OpenSSH
    key = Ed25519PrivateKey.generate()
    return key.private_bytes(encoding, layout, serialization.NoEncryption()).decode()


def public_key_of(private_key: str) -> str:
    """The line to add to the repository's deploy keys."""
    public = serialization.load_ssh_private_key(private_key.encode(), None).public_key()
    line = public.public_bytes(serialization.Encoding.OpenSSH, serialization.PublicFormat.OpenSSH)
    return f"{line.decode()} treemend"
