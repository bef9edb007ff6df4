"""Redis's keys as commands, one JSON array a line. Snapshots do not pass between all servers.

An argument that is not printable text is {"hex": ...}. Lifetimes count from the load.
"""

import json
from itertools import chain

import redis


def _raw_client(stack):
    return redis.Redis("127.0.0.1", stack.redis.port)


def _stream_commands(client, key):
    for entry_id, fields in client.xrange(key):
        yield "XADD", key, entry_id, *chain(*fields.items())
    for group in client.xinfo_groups(key):
        yield "XGROUP", "CREATE", key, group["name"], group["last-delivered-id"], "MKSTREAM"
        for taken in client.xpending_range(key, group["name"], "-", "+", client.xlen(key) + 1):
            # Idle since the epoch, as its recorder is gone.
            yield ("XCLAIM", key, group["name"], taken["consumer"], 0, taken["message_id"],
                   "TIME", 1, "FORCE")


def _commands(client, key):
    match client.type(key):
        case b"string":
            yield "SET", key, client.get(key)
        case b"list":
            yield "RPUSH", key, *client.lrange(key, 0, -1)
        case b"set":
            yield "SADD", key, *sorted(client.smembers(key))
        case b"hash":
            yield "HSET", key, *chain(*sorted(client.hgetall(key).items()))
        case b"zset":
            members = client.zrange(key, 0, -1, withscores=True, score_cast_func=bytes)
            yield "ZADD", key, *chain(*map(reversed, members))
        case b"stream":
            yield from _stream_commands(client, key)
        case other:
            raise NotImplementedError(f"{key} is a {other}")
    if (lifetime_ms := client.pttl(key)) > 0:
        yield "PEXPIRE", key, lifetime_ms


def _spell(argument):
    text = argument.decode(errors="surrogateescape")
    return text if "".join(text.split()).isprintable() else {"hex": argument.hex()}


def dump(stack):
    with _raw_client(stack) as client:
        return "".join(json.dumps(command, default=_spell, ensure_ascii=False) + "\n"
                       for key in sorted(client.keys()) for command in _commands(client, key))


def load(stack, text):
    with _raw_client(stack) as client:
        for line in text.split("\n")[:-1]:
            client.execute_command(
                *json.loads(line, object_hook=lambda spelt: bytes.fromhex(spelt["hex"])))
