from tests.commandline import treemend


def test_a_token_is_printed_alone_and_only_for_a_user_who_exists(tmp_path):
    env = {"TREEMEND_DATA_DIR": str(tmp_path), "DATABASE_URL": ""}
    assert "add --create" in treemend("token", "bea", env=env).stderr
    token = treemend("token", "bea", "--create", "--admin", env=env).stdout
    assert len(token.split()) == 1 and len(token) > 30
    stored = b"".join(file.read_bytes() for file in tmp_path.glob("treemend.sqlite3*"))
    assert token.strip().encode() not in stored
