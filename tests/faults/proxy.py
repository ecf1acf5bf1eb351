"""nginx on deploy/nginx.conf, with loopback addresses and a certificate of its own."""

import os
import shutil
import socket
import subprocess
from pathlib import Path

import psutil

from tests.support.server import eventually, free_port

NGINX = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")
SITE = Path(__file__).resolve().parents[2] / "deploy" / "nginx.conf"
# One process, so that a signal to it is a signal to all of nginx.
MAIN = """
    daemon off; master_process off; pid nginx.pid; error_log error.log;
    events {}
    http {
        client_body_temp_path body; proxy_temp_path proxy; fastcgi_temp_path fastcgi;
        uwsgi_temp_path uwsgi; scgi_temp_path scgi; access_log off;
        include site.conf;
    }
"""
CERTIFY = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test"
CERTIFY += " -addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem"


class Proxy:
    def __init__(self, folder):
        self.folder, self.certificate = folder, folder / "fullchain.pem"
        self.plain_port, self.port = free_port(), free_port()
        self.process = None

    def configure(self, ports):
        self.folder.mkdir()
        subprocess.run(CERTIFY.split(), cwd=self.folder, check=True, capture_output=True)
        site = SITE.read_text()
        (node,) = [line for line in site.splitlines() if "server 127.0.0.1:8000" in line]
        for theirs, ours in {
            node: "\n".join(node.replace("8000", str(port)) for port in ports),
            "listen 80;": f"listen 127.0.0.1:{self.plain_port};",
            "listen 443 ": f"listen 127.0.0.1:{self.port} ",
            "/etc/letsencrypt/live/konkan.example.org": str(self.folder),
        }.items():
            assert theirs in site
            site = site.replace(theirs, ours)
        assert site.count("listen ") == site.count("listen 127.0.0.1:")
        (self.folder / "site.conf").write_text(site)
        (self.folder / "nginx.conf").write_text(MAIN)

    def start(self):
        command = [NGINX, "-p", self.folder, "-c", self.folder / "nginx.conf", "-e", "stderr"]
        self.process = psutil.Popen(command, stdin=subprocess.DEVNULL)
        eventually(self._listens)

    def stop(self):
        if self.process and self.process.poll() is None:
            self.process.kill()
            self.process.wait()

    def _listens(self):
        assert self.process.poll() is None, "nginx did not start"
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0
