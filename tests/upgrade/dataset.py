"""One release's folder under releases/."""

import hashlib
import json
import shutil
from dataclasses import dataclass
from pathlib import Path

from support.stack import REPOSITORY
from upgrade import mysql_text, redis_text

RELEASES = Path(__file__).with_name("releases")
SETTINGS = Path(__file__).with_name("settings")
RUN_ID = "the server's run_id"


def migration_digests():
    return {path.name: hashlib.sha256(path.read_bytes()).hexdigest()
            for path in sorted((REPOSITORY / "sql").glob("*.sql"))}


def _run_id(stack):
    return stack.redis.client.info("server")["run_id"]


def _lines(values):
    return "".join(json.dumps(value, ensure_ascii=False) + "\n" for value in values)


@dataclass(frozen=True)
class DataSet:
    folder: Path

    @classmethod
    def all(cls):
        """The oldest first."""
        folders = sorted(RELEASES.iterdir(), key=lambda each: [*map(int, each.name.split("."))])
        return [cls(folder) for folder in folders]

    def __str__(self):
        return self.folder.name

    def save(self, stack, story):
        files = {"mysql.sql": mysql_text.dump(stack),
                 "redis.jsonl": redis_text.dump(stack).replace(_run_id(stack), RUN_ID),
                 "answers.jsonl": _lines(story.answers),
                 "facts.json": json.dumps(story.facts, ensure_ascii=False, indent=1) + "\n",
                 "migrations.json": json.dumps(migration_digests(), indent=1) + "\n"}
        shutil.copytree(SETTINGS, self.folder)
        for name, text in files.items():
            (self.folder / name).write_text(text, encoding="utf-8")

    def load_mysql(self, stack):
        """Replaces the stack's database, and migrates it."""
        mysql_text.load(stack, self._read("mysql.sql"))
        migration = stack.reconciler("migrate")
        assert migration.returncode == 0, migration.stderr

    def load_redis(self, stack, has_restarted):
        """A Redis that has kept running is trusted as it is. One that has restarted is rebuilt."""
        run_id = "0" * 40 if has_restarted else _run_id(stack)
        redis_text.load(stack, self._read("redis.jsonl").replace(RUN_ID, run_id))

    def answers(self):
        return [json.loads(line) for line in self._read("answers.jsonl").splitlines()]

    def facts(self):
        return json.loads(self._read("facts.json"))

    def migrations(self):
        return json.loads(self._read("migrations.json"))

    def _read(self, name):
        return (self.folder / name).read_text(encoding="utf-8")
