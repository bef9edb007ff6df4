"""Runs a stack under the configuration files in a folder."""

from string import Template

from support.reconciler import run_with_config
from support.webhooks import SECRET


def _write_private(path, text):
    path.write_text(text + "\n")
    path.chmod(0o600)
    return path


def directives(stack, folder, receiver, secrets):
    """Lines that give Apache folder's apache.conf. secrets is a folder to write into."""
    _write_private(secrets / "payment.secret", stack.settings["payment_secret"])
    _write_private(secrets / "webhook.secret", SECRET)
    _write_private(secrets / "sms.secret", "invented")
    return [f"Define RECEIVER {receiver.url}", f'Define SECRETS "{secrets}"',
            f'Include "{folder}/apache.conf"']


def reconcile(stack, folder, secrets, *options):
    """Runs the reconciler with folder's reconciler.conf."""
    _write_private(secrets / "mysql.password", stack.settings["mysql_password"])
    text = Template((folder / "reconciler.conf").read_text()).substitute(stack.settings)
    config = _write_private(secrets / "reconciler.conf", text)
    return run_with_config(stack, config, *options)
