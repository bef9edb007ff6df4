"""The reconciler's command line and configuration file."""

import socket
import subprocess

import pytest

SECRET = "hunter2"


@pytest.fixture
def login(stack):
    """The settings that reach the stack's MySQL."""
    return {name: stack.settings[name] for name in ("mysql_socket", "mysql_user", "mysql_password")}


@pytest.fixture
def program(stack):
    def run(*arguments):
        return subprocess.run([stack.settings["reconciler"][0], *arguments], text=True,
                              capture_output=True, timeout=60)
    return run


@pytest.fixture
def migrate(program, tmp_path):
    """Runs migrate, which changes nothing here, with this configuration."""
    def run(text, encoding="utf-8"):
        config = tmp_path / "reconciler.conf"
        config.write_bytes(text.encode(encoding))
        return program("--config", config, "migrate")
    return run


def lines(settings, form="{} = {}\n", without=None):
    return "".join(form.format(*item) for item in settings.items() if item[0] != without)


def assert_ran(done):
    assert (done.returncode, done.stderr) == (0, "")
    assert "The schema is at version" in done.stdout


def assert_refused(done, *phrases):
    assert (done.returncode, done.stdout) == (2, "")
    assert SECRET not in done.stderr
    for phrase in phrases:
        assert phrase in done.stderr


def test_help_needs_no_configuration(program):
    done = program("--help")
    assert (done.returncode, done.stderr) == (0, "")
    assert "--config FILE" in done.stdout and "migrate" in done.stdout


@pytest.mark.parametrize("arguments, phrase", [
    (["migrate"], "--config is required"),
    (["migrate", "--config"], "--config needs a value"),
    (["--config", "/no/such/file", "migrat"], "migrat is not a command"),
    (["--config", "/no/such/file", "migrate", "now"], "migrate takes no arguments"),
    (["--config", "/no/such/file", "migrate"], "Cannot read /no/such/file"),
    ([], "--config is required"),
    (["--config", "/no/such/file", "--event", "0"], "--event must be a positive"),
    (["--config", "/no/such/file", "--full=yes"], "--full takes no value"),
    (["--config", "/no/such/file", "--dry-run", "migrate"], "migrate takes no option"),
    ([f"--password={SECRET}"], "--password is not an option"),
    ([f"-p{SECRET}"], "-p is not an option"),
])
def test_a_wrong_command_line_is_explained(program, arguments, phrase):
    assert_refused(program(*arguments), phrase)


@pytest.mark.parametrize("form, encoding", [
    ("{}={}\n", "utf-8"),
    ("{} = {}\r\n", "utf-8-sig"),
    ("{} = {}\r", "utf-8"),
    ("\t {}\u00a0=\u3000{} \n\n", "utf-8"),
    ('{} = "{}"\n', "utf-8"),
    ("  # 数据库 = x\n{} = {}\n", "gbk"),
])
def test_the_file_is_read_however_it_was_saved(migrate, login, form, encoding):
    assert_ran(migrate(lines(login, form).rstrip("\n"), encoding))


def test_utf16_is_refused_by_name(migrate, login):
    assert_refused(migrate(lines(login), "utf-16"), "UTF-16", "Save it as UTF-8")


def test_the_optional_settings_are_accepted(migrate, login, stack):
    assert_ran(migrate(lines(login | {
        "redis": f"127.0.0.1:{stack.redis.port}", "redis_user": "seckill",
        "redis_password": "'a #b=c'", "redis_database": 3, "redis_timeout": "250ms",
        "mysql_database": stack.mysql.database, "mysql_timeout": "1m", "phone_country": "+44"})))


@pytest.mark.parametrize("line, phrase", [
    (SECRET, 'Write "name = value"'),
    (f"{SECRET}==", "no such setting"),
    (f"mysql_pasword = {SECRET}", "mysql_password,"),
    (f"redis_password = {SECRET} # new", "comment on a line of its own"),
    (f"redis = redis://user:{SECRET}@127.0.0.1", "host:port"),
    ("redis_user =", "redis_user has no value"),
    ("redis_database = -1", "redis_database must be an integer"),
    ("redis_timeout = 5", "a unit"),
    ("mysql_timeout = 0s", "from 1ms to 1h"),
    (f"mysql_port = {SECRET}", "mysql_port must be an integer from 1 to 65535"),
    ("mysql_host = 127.0.0.1:1", "mysql_port"),
    ("mysql_option_file = /no/such/file", "Cannot read /no/such/file"),
    ("redis_password_file = /no/such/file", "Cannot read /no/such/file"),
    ("phone_country = 861", "calling code"),
])
def test_a_wrong_line_is_named_with_its_fix(migrate, login, line, phrase):
    done = migrate(f"# Stores\r\n\r\n{line}\r\n{lines(login)}")
    assert_refused(done, "reconciler.conf, line 3: ", phrase)


@pytest.mark.parametrize("line, phrase", [
    ("mysql_user = other", "mysql_user clashes with mysql_user on line 2"),
    ("mysql_password_file = other", "clashes with mysql_password on line 3"),
    ("mysql_port = 1", "clashes with mysql_socket on line 1"),
])
def test_no_setting_silently_overrides_another(migrate, login, line, phrase):
    assert_refused(migrate(lines(login) + line), "line 4: ", phrase)


def test_a_password_file_is_found_beside_the_configuration(migrate, login, tmp_path):
    (tmp_path / "password").write_text(login["mysql_password"] + "\r\n", encoding="utf-8-sig")
    assert_ran(migrate(lines(login, without="mysql_password") + "mysql_password_file = password"))


def test_the_option_file_reaches_the_client_library(migrate, login, tmp_path):
    (tmp_path / "my.cnf").write_text(f"[client]\npassword = {login['mysql_password']}\n")
    assert_ran(migrate(lines(login, without="mysql_password") + "mysql_option_file = my.cnf"))


@pytest.mark.parametrize("name, value", [("mysql_password", SECRET), ("mysql_database", "other")])
def test_a_refused_login_names_the_setting_to_check(migrate, login, name, value):
    assert_refused(migrate(lines(login | {name: value})), "Cannot connect to MySQL", name)


def test_a_server_that_never_answers_times_out(migrate):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        host, port = silent.getsockname()
        done = migrate(lines({"mysql_host": host, "mysql_port": port, "mysql_timeout": "1s"}))
    assert_refused(done, "Cannot connect to MySQL", "mysql_port")
