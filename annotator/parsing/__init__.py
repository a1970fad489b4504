"""Parsing while someone waits: listening in the editor, and UDPipe's protocol."""
