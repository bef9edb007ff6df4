"""The recipes of docs/embedding.md, as they are written there."""

import re
import subprocess

from localstack.apache import MODULE_FOLDER
from support.stack import REPOSITORY

GUIDE = (REPOSITORY / "docs/embedding.md").read_text()
TOKEN_REFUSED = r"\[oauth2:(error|warn)\]"


def recipe(language, word):
    blocks = re.findall(rf"```{language}\n(.*?)```", GUIDE, re.S)
    [block] = [each for each in blocks if word in each]
    return block


def sign_token(user, key, **options):
    names = {}
    exec(recipe("python", "seckill_token"), names)
    return names["seckill_token"](user, key, **options)


def embed(stack, origin, folder):
    """Restarts Apache with this origin allowed and tokens checked. Returns their key."""
    _, make_key = recipe("sh", "token-key").splitlines()
    subprocess.run(["sh", "-ec", make_key.replace("/etc/seckill", str(folder))], check=True)
    stack.apache.restart(
        recipe("apache", "SeckillAllowOrigin").replace("https://shop.example", origin),
        f"LoadModule oauth2_module {MODULE_FOLDER}/mod_oauth2.so",
        recipe("apache", "OAuth2TokenVerify").replace("/etc/seckill", str(folder)))
    return (folder / "token-key.conf").read_text().split()[-1]
