"""What is checked: a child process, which may hang, crash or write without end; or Python functions."""

import json
import os
import shlex
import signal
import subprocess
import sys
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from inspect import signature
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Any, Self

from refimpl.errors import InvalidInput
from refimpl.oracle.cases import Arguments, Json
from refimpl.oracle.conventions import in_force
from refimpl.oracle.operations import OPERATIONS
from refimpl.oracle.operations.operation import Function
from refimpl.oracle.protocol import (
    ANSWERS,
    HELLO,
    VERSION,
    Greeting,
    Reply,
    line_of,
    plain,
    printable,
    read_reply,
)

LONGEST_LINE = 2**20
LEAST_SECONDS_TO_START = 5
MOST_HANGS_OF_AN_OPERATION = 3
MOST_HANGS_IN_A_ROW = 10
_KEPT_ERRORS = 2000
_LINES_OF_ERRORS = 6
_GRACE_SECONDS = 1


class Process:
    """Threads do all that can block, so the caller only ever waits with a time limit."""

    def __init__(self, command: Sequence[str]) -> None:
        pipe = subprocess.PIPE
        try:
            self._child: Any = subprocess.Popen(
                command, stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True
            )
        except OSError as error:
            is_quoted = len(command) == 1 and " " in command[0]
            hint = "; give its words without quotes around them all" * is_quoted
            raise InvalidInput(f"cannot run {command[0]!r}: {error.strerror}{hint}") from None
        self._requests: SimpleQueue[bytes | None] = SimpleQueue()
        self._replies: SimpleQueue[bytes] = SimpleQueue()
        self._errors = b""
        self._threads = [Thread(target=work, daemon=True) for work in (self._relay, self._keep_errors)]
        for thread in self._threads:
            thread.start()

    def exchange(self, request: bytes, seconds: float) -> bytes | None:
        """The next line that is not blank, cut after LONGEST_LINE. Empty at the end; None if time ran out."""
        self._requests.put(request)
        try:
            return self._replies.get(timeout=seconds)
        except Empty:
            return None

    def stop(self, *, gracefully: bool) -> int:
        """End it and all that it started, and give its exit status. `gracefully` closes its input first."""
        if gracefully:
            self._requests.put(None)
            with suppress(subprocess.TimeoutExpired):
                self._child.wait(_GRACE_SECONDS)
        with suppress(ProcessLookupError, PermissionError):
            self._child.kill() if sys.platform == "win32" else os.killpg(self._child.pid, signal.SIGKILL)
        self._requests.put(None)
        for thread in self._threads:
            thread.join(_GRACE_SECONDS)
        return int(self._child.wait())

    def error_lines(self) -> list[str]:
        """The last lines on its standard error. JavaScript's and Java's frames would hide the message."""
        lines = self._errors.decode(errors="replace").splitlines()
        return [line for line in lines if line.strip() and not line.lstrip().startswith("at ")]

    def _relay(self) -> None:
        with suppress(OSError), self._child.stdout as output, self._child.stdin as requests:
            for request in iter(self._requests.get, None):
                with suppress(OSError):  # it has gone, but what it wrote first still counts
                    requests.write(request)
                    requests.flush()
                while (line := output.readline(LONGEST_LINE + 1)).isspace() and len(line) <= LONGEST_LINE:
                    continue
                self._replies.put(line)

    def _keep_errors(self) -> None:
        with self._child.stderr as errors:
            for chunk in iter(errors.read1, b""):
                self._errors = (self._errors + chunk)[-_KEPT_ERRORS:]


class Adapter:
    """A context manager. If the handshake fails, `handshake_error` says how, and there are no operations."""

    def __init__(self, command: Sequence[str], timeout: float) -> None:
        self._command, self._timeout = command, timeout
        self._process: Process | None = None
        self._hangs: Counter[str] = Counter()
        self._hangs_in_a_row = 0
        self.greeting = Greeting(printable(shlex.join(command)), (), {})
        self.handshake_error = ""

    def __enter__(self) -> Self:
        reply = self._start()
        if reply.kind not in ANSWERS:
            self.handshake_error = f"{reply.kind}: {reply.content}"
            return self
        try:
            self.greeting = Greeting.read(reply.content if reply.kind == "value" else {}, self.greeting.name)
        except InvalidInput as error:
            self.handshake_error = printable(str(error))
        return self

    def __exit__(self, *_: object) -> None:
        if self._process:
            self._process.stop(gracefully=True)

    def ask(self, request_id: str, op: str, args: Arguments) -> Reply:
        """The reply to one request. Hangs are rationed, or a run would take hours."""
        if self._hangs_in_a_row >= MOST_HANGS_IN_A_ROW:
            return Reply("untried", f"{MOST_HANGS_IN_A_ROW} cases in a row have hung")
        if self._hangs[op] >= MOST_HANGS_OF_AN_OPERATION:
            return Reply("untried", f"{op} has hung {MOST_HANGS_OF_AN_OPERATION} times")
        if self._process or (reply := self._start()).kind in ANSWERS:
            reply = self._exchange(request_id, op, args, self._timeout)
        else:
            reply = Reply(reply.kind, f"on starting again, {reply.content}")
        self._hangs[op] += reply.kind == "hang"
        self._hangs_in_a_row = self._hangs_in_a_row + 1 if reply.kind == "hang" else 0
        return reply

    def _start(self) -> Reply:
        self._process = Process(self._command)
        return self._exchange(HELLO, HELLO, {"protocol": VERSION}, max(self._timeout, LEAST_SECONDS_TO_START))

    def _exchange(self, request_id: str, op: str, args: Arguments, seconds: float) -> Reply:
        process, self._process = self._process, None
        assert process is not None
        try:
            line = process.exchange(line_of({"id": request_id, "op": op, "args": args}), seconds)
        except KeyboardInterrupt:  # it has a session of its own, so the terminal does not tell it
            process.stop(gracefully=False)
            raise
        reply = _reply(line, request_id, seconds)
        if reply.kind in ANSWERS:
            self._process = process
            return reply
        status = process.stop(gracefully=reply.kind == "crash")
        ending = f" (signal {-status})" if status < 0 else f" (status {status})"
        errors = [f"| {printable(line)}" for line in process.error_lines()[-_LINES_OF_ERRORS:]]
        return Reply(reply.kind, "\n".join([reply.content + ending * (reply.kind == "crash"), *errors]))


def _reply(line: bytes | None, request_id: str, seconds: float) -> Reply:
    if line is None:
        return Reply("hang", f"no reply in {seconds:g} s; is each line ended and flushed?")
    if not line:
        return Reply("crash", "it ended without a reply")
    if len(line) > LONGEST_LINE:
        return Reply("flood", f"a line of over {LONGEST_LINE} bytes")
    return read_reply(line, request_id)


class Functions:
    """A function gets the required arguments in order, and by name those optional ones that it takes.

    ValueError and ArithmeticError are refusals, NotImplementedError is "unsupported", and others are crashes.
    """

    def __init__(
        self, functions: Mapping[str, Function], conventions: Mapping[str, Json] | None = None
    ) -> None:
        self._functions = functions
        greeting = {"operations": list(functions), "conventions": dict(conventions or {})}
        self.greeting = Greeting.read(greeting, "Python functions")

    def ask(self, request_id: str, op: str, args: Arguments) -> Reply:
        function, defaults = self._functions[op], OPERATIONS[op].defaults
        args = json.loads(json.dumps(args))  # a copy in which no two rows are one list
        required = [value for name, value in args.items() if name not in defaults]
        optional = {name: args[name] for name in args if name in defaults and _takes(function, name)}
        assumed = defaults | in_force(self.greeting.conventions, op, "core")
        for name in args:
            if name in defaults and name not in optional and args[name] != assumed[name]:
                return Reply("unsupported", f"the function has no parameter {name}")
        try:
            return Reply("value", plain(function(*required, **optional)))
        except NotImplementedError as error:
            return Reply("unsupported", str(error))
        except (ValueError, ArithmeticError) as error:
            return Reply("error", f"{type(error).__name__}: {error}")
        except Exception as error:
            return Reply("crash", printable(f"{type(error).__name__}: {error}"))


def _takes(function: Function, name: str) -> bool:
    try:
        signature(function).bind_partial(**{name: None})
    except (TypeError, ValueError):  # the latter from a built-in that has no signature
        return False
    return True


Implementation = Adapter | Functions
