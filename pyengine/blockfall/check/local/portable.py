"""One run at a time with only what every system has. This is the way on Windows: it cannot limit memory."""

import os
import subprocess
import tempfile
import time
from multiprocessing.connection import Connection

from ..run import Fault, Limits, Run
from .build import Executable
from .ending import Stopped, ended

WATCH_SECONDS = 0.05
WAITING_FACTOR = 2
"""Only the clock can be read here, and a virus scanner may hold a new program up."""
KEPT_ERRORS = 2**17


class Starter:
    def __init__(self, executable: Executable, folder: str, orders: Connection) -> None:
        self._executable, self._folder, self._orders = executable, folder, orders

    def run(self, text: str, limits: Limits) -> Run:
        with (
            tempfile.TemporaryFile(dir=self._folder) as given,
            tempfile.TemporaryFile(dir=self._folder) as output,
            tempfile.TemporaryFile(dir=self._folder) as errors,
        ):
            given.write(text.encode())
            given.seek(0)
            command, folder = self._executable.command, self._executable.folder
            process = subprocess.Popen(command, cwd=folder, stdin=given, stdout=output, stderr=errors)
            try:
                fault = self._watch(process, output.fileno(), errors.fileno(), limits)
            finally:
                _end(process)
            output.seek(0)
            errors.seek(max(errors.seek(0, os.SEEK_END) - KEPT_ERRORS, 0))
            printed, said = output.read(limits.output), errors.read(KEPT_ERRORS)
            return ended(printed, said, process.returncode, fault, self._executable)

    def _watch(self, process: "subprocess.Popen[bytes]", output: int, errors: int, limits: Limits) -> Fault | None:
        deadline = time.monotonic() + limits.seconds * WAITING_FACTOR
        while True:
            try:
                process.wait(WATCH_SECONDS)
            except subprocess.TimeoutExpired:
                if self._stopped():
                    raise Stopped from None
            if os.fstat(output).st_size > limits.output or os.fstat(errors).st_size > 64 * limits.output:
                return "output-limit"
            if process.returncode is not None:
                return None
            if time.monotonic() > deadline:
                return "time-limit"

    def _stopped(self) -> bool:
        try:
            return self._orders.poll()
        except OSError:  # on Windows a closed pipe is an error
            return True


def _end(process: "subprocess.Popen[bytes]") -> None:
    if process.poll() is None:
        if os.name == "nt":
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True)
        process.kill()
        process.wait()
