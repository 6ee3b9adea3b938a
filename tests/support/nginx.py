"""nginx on loopback, with a configuration from the docs."""

import re
import shutil

from tests.support.app import listening
from ui import ROOT

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
_TEMPORARY = "".join(f"{kind}_temp_path .;" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))


def example(guide, language):
    text = (ROOT / "docs" / "how-to" / f"{guide}.md").read_text(encoding="utf-8")
    return re.search(f"```{language}\n(.*?)```", text, re.DOTALL)[1]


def nginx(folder, http_for):
    """`http_for` gives the contents of the http block, for a port."""

    def command(port):
        http = f"access_log off; {_TEMPORARY} {http_for(port)}"
        (folder / "nginx.conf").write_text(f"daemon off; master_process off; pid pid; events {{}} http {{ {http} }}")
        return [NGINX, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]

    return listening(command)


def balancer(folder, servers):
    """The guide's recipe for two processes."""
    recipe = re.sub("850([12])", lambda port: str(servers[int(port[1]) - 1].port), example("scale", "nginx"))
    return nginx(folder, lambda port: recipe.replace("listen 80;", f"listen 127.0.0.1:{port};"))
