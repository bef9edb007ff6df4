"""TLS for the measured servers."""

from pathlib import Path
from typing import NamedTuple

from localstack.apache import MODULE_FOLDER, Apache
from localstack.ports import LOOPBACK, allocate_port
from localstack.system import find_program, run

# It inherits the sale's settings from the main server.
APACHE_HOST = """
LoadModule ssl_module {modules}/mod_ssl.so
Listen {address} https
<VirtualHost {address}>
    SSLEngine On
    SSLCertificateFile "{identity.certificate}"
    SSLCertificateKeyFile "{identity.key}"
</VirtualHost>
"""


class Identity(NamedTuple):
    certificate: Path
    key: Path

    @classmethod
    def make(cls, folder: Path) -> "Identity":
        made = cls(folder / "tls.crt", folder / "tls.key")
        options = f"req -x509 -noenc -subj /CN={LOOPBACK} -newkey ec -pkeyopt group:P-256".split()
        run([find_program("openssl"), *options, "-out", made.certificate, "-keyout", made.key])
        return made


def add_tls_port(node: Apache, identity: Identity) -> int:
    """The port opens at the node's next start."""
    port = allocate_port()
    host = APACHE_HOST.format(
        modules=MODULE_FOLDER, address=f"{LOOPBACK}:{port}", identity=identity
    )
    node.config.write_text(node.config.read_text() + host)
    return port
