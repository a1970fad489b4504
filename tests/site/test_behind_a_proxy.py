"""The site behind a real nginx with TLS, set up as the manual says."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest
import requests
from requests.adapters import HTTPAdapter

from tests.installation import Installation, free_port, wait_for

pytestmark = [
    pytest.mark.production,
    pytest.mark.skipif(not shutil.which("nginx"), reason="install nginx"),
]

MANUAL = (Path(__file__).parents[2] / "docs" / "deployment.md").read_text("utf-8")
CERTIFICATE = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost"


@pytest.fixture(scope="module")
def proxied(tmp_path_factory):
    """The site, its public address, and the certificate that vouches for that."""
    folder, port = tmp_path_factory.mktemp("proxy"), free_port()
    files = ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", "key.pem", "-out", "cert.pem"]
    subprocess.run(["openssl", *CERTIFICATE.split(), *files], cwd=folder, capture_output=True)
    # The data folder's name must also survive being part of the broker's address.
    env = {"TREEMEND_HTTPS": "true", "TREEMEND_DATA_DIR": str(folder / "a%20b? c")}
    with Installation(folder, env=env) as site:
        rules = re.search(r"```nginx\n(.*?)```", MANUAL, re.DOTALL)[1]
        places = "".join(
            f"{kind}_temp_path {folder};"
            for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        )
        (folder / "nginx.conf").write_text(
            f"daemon off; master_process off; pid nginx.pid; events {{}} http {{ access_log off;"
            f"{places} server {{ listen 127.0.0.1:{port} ssl; ssl_certificate cert.pem;"
            f"ssl_certificate_key key.pem; {rules.replace(':8000', f':{site.port}')} }} }}"
        )
        command = ["nginx", "-p", folder, "-c", "nginx.conf", "-e", "stderr"]
        with subprocess.Popen(command) as nginx:
            wait_for(lambda: (folder / "nginx.pid").exists() or nginx.poll())
            yield site, f"https://127.0.0.1:{port}", str(folder / "cert.pem")
            nginx.terminate()


def sign_in(proxied, password, source="127.0.0.1"):
    site, url, certificate = proxied
    adapter = HTTPAdapter()
    adapter.init_poolmanager(1, 1, source_address=(source, 0))
    browser = requests.Session()
    browser.mount(url, adapter)
    browser.trust_env, browser.verify = False, certificate
    browser.headers.update({"Origin": url, "X-Forwarded-For": "127.0.0.3"})  # the latter is forged
    page = browser.get(f"{url}/accounts/login/").text
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', page)[1]
    form = {"csrfmiddlewaretoken": token, "username": site.username, "password": password}
    return browser, browser.post(f"{url}/accounts/login/", form)


def test_people_sign_in_upload_and_make_a_long_search(proxied):
    site, url, _ = proxied
    browser, answer = sign_in(proxied, site.password)
    assert (answer.status_code, answer.url) == (200, f"{url}/")
    browser.headers["X-CSRFToken"] = browser.cookies["csrftoken"]
    project = browser.post(f"{url}/api/v1/projects/", json={"name": "Law", "language": "en"}).json()
    address = f"{url}/api/v1/projects/{project['id']}"
    file = {"file": ("a.txt", b"Word7 applies.")}
    job = browser.post(f"{address}/corpora/", {"role": "correct"}, files=file).json()["job"]
    wait_for(lambda: browser.get(f"{url}/api/v1/jobs/{job}/").json()["state"] == "done")
    words = "|".join(f'"Word{number}"' for number in range(2000))
    found = browser.get(f"{address}/search/", params={"q": f"pattern {{ X [form={words}] }}"})
    assert len(found.json()["results"]) == 1
    assert "broker did not answer" not in site.log.read_text()
    assert [each.name for each in site.log.parent.glob("a*")] == ["a%20b? c"]


def test_one_persons_wrong_passwords_do_not_lock_out_another_address(proxied):
    site = proxied[0]
    for _ in range(10):
        sign_in(proxied, "wrong", source="127.0.0.2")
    assert sign_in(proxied, site.password, source="127.0.0.2")[1].status_code == 429
    assert sign_in(proxied, site.password, source="127.0.0.3")[1].url == f"{proxied[1]}/"
