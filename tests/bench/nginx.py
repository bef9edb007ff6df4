"""A private nginx that serves the built pages, and nginx_site/ from the stack's Redis."""

import re
import secrets
from pathlib import Path

from localstack.apache import Apache
from localstack.client import API, Client
from localstack.plan import CHECKOUT
from localstack.ports import LOOPBACK, allocate_port
from localstack.server import Server
from localstack.system import find_program

from .tls import Identity

SITE = Path(__file__).with_name("nginx_site")
MODULE_FOLDER = Path("/usr/lib/nginx/modules")
# mod_seckill has database 0.
REDIS_DATABASE = 1

CONFIG = """\
load_module {modules}/ndk_http_module.so;
load_module {modules}/ngx_http_lua_module.so;
daemon off;
pid "{server.pid_file}";
error_log "{server.log}" warn;
worker_processes auto;
pcre_jit on;

events {{
    worker_connections 16384;
}}

http {{
    log_format like_apache '$remote_addr $remote_user [$time_local] '
        '"$request_method $uri $server_protocol" $status $body_bytes_sent $request_time';
    access_log "{server.access_log}" like_apache {log_buffer};
    types {{ }}
    default_type application/json;
    keepalive_timeout 15;
    keepalive_requests 1000000000;
    {temporary_folders}

    lua_package_path "{site}/?.lua;;";
    lua_shared_dict sold_out 1m;
    init_by_lua_block {{
        require("sale").configure({{
            host = "{loopback}", port = {redis_port}, database = {database},
            claim_sha = "{claim_sha}", secret = "{secret}",
        }})
    }}

    server {{
        listen {loopback}:{server.port} backlog=16384 reuseport;
        listen {loopback}:{server.tls_port} ssl backlog=16384 reuseport;
        ssl_protocols TLSv1.3;
        ssl_certificate "{server.identity.certificate}";
        ssl_certificate_key "{server.identity.key}";

        root "{pages}";
        open_file_cache max=16;
        location = / {{
            default_type "text/html; charset=utf-8";
            add_header Cache-Control "public, max-age=300";
            try_files /index.html =404;
        }}
        # The bench's browsers all take brotli.
        location /buyer/built/ {{
            default_type "text/javascript; charset=utf-8";
            add_header Content-Encoding br;
            add_header Cache-Control "public, max-age=31536000, immutable";
            try_files $uri.br =404;
        }}

        location = {api}/state {{
            content_by_lua_block {{ require("sale").show_state() }}
        }}
        location = {api}/result {{
            content_by_lua_block {{ require("sale").show_result() }}
        }}
        location = {api}/seckill {{
            content_by_lua_block {{ require("sale").claim() }}
        }}
        location = {api}/event {{
            content_by_lua_block {{ require("sale").count_down() }}
        }}
    }}
}}
"""


class Nginx(Server):
    def __init__(self, stack_folder: Path) -> None:
        super().__init__("nginx", stack_folder / "nginx")
        self.port = allocate_port()
        self.tls_port = allocate_port()
        self.identity = Identity.make(stack_folder)
        self.client = Client(self.port, admin_login="")
        self.config = self.folder / "nginx.conf"
        self.access_log = self.folder / "access.log"

    def configure(self, redis_port: int, claim_sha: str, rival: Apache, pages: Path) -> None:
        self.folder.mkdir(exist_ok=True)
        text = CONFIG.format(
            server=self,
            modules=MODULE_FOLDER,
            site=SITE,
            pages=pages,
            api=API,
            loopback=LOOPBACK,
            redis_port=redis_port,
            database=REDIS_DATABASE,
            claim_sha=claim_sha,
            secret=secrets.token_hex(16),
            log_buffer="buffer=4k" if _buffers_its_log(rival) else "",
            # Otherwise nginx makes them in the system's folders.
            temporary_folders=" ".join(
                f"{kind}_temp_path {kind};"
                for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
            ),
        )
        self.config.write_text(text)

    def command(self) -> list[str]:
        places = ["-p", str(self.folder), "-e", str(self.log), "-c", str(self.config)]
        return [find_program("nginx"), *places]

    def answers(self) -> bool:
        return self.client.get(f"{API}/event", id=0).status == 404


def _buffers_its_log(apache: Apache) -> bool:
    files = [apache.config, *(CHECKOUT / "httpd-conf").glob("*.conf")]
    return any(re.search(r"(?im)^\s*BufferedLogs\s+On", file.read_text()) for file in files)
