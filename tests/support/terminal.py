"""A whole process under a pseudo-terminal, watched through what it prints."""

import fcntl
import os
import pty
import re
import select
import signal
import struct
import subprocess
import termios
import time

_ESCAPE = re.compile(rb"\x1b(\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*(\x07|\x1b\\))")
# Some programs ask the terminal about itself, and wait for the answer before they draw.
_ANSWERS = {
    b"\x1b]11;?": b"\x1b]11;rgb:0000/0000/0000\x1b\\",
    b"\x1b]10;?": b"\x1b]10;rgb:ffff/ffff/ffff\x1b\\",
    b"\x1b[c": b"\x1b[?62;22c",
    b"\x1b[5n": b"\x1b[0n",
    b"\x1b[6n": b"\x1b[1;1R",
}


class Terminal:
    def __init__(self, command, *, cwd=None, env=None, size=(120, 36)):
        self._screen, self._device = pty.openpty()
        self.settings = termios.tcgetattr(self._device)
        self._set_size(*size)
        self.raw = b""
        self._since = time.perf_counter()
        self.process = subprocess.Popen(
            list(map(str, command)),
            cwd=cwd,
            env={**(env or os.environ), "TERM": "xterm-256color"},
            stdin=self._device,
            stdout=self._device,
            stderr=self._device,
            start_new_session=True,
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self._screen)
        os.close(self._device)

    @property
    def text(self):
        """What has been printed since the last key, less escape sequences."""
        return _ESCAPE.sub(b"", self.raw).decode("utf-8", "replace")

    @property
    def restored(self):
        return termios.tcgetattr(self._device) == self.settings

    def press(self, keys):
        self.raw, self._since = b"", time.perf_counter()
        os.write(self._screen, keys.encode("utf-8", "surrogateescape"))

    def resize(self, columns, rows):
        self._set_size(columns, rows)
        self.process.send_signal(signal.SIGWINCH)

    def hang_up(self):
        """As when its window is closed: the terminal is gone, and then the process is told."""
        with open(os.devnull) as nothing:
            os.dup2(nothing.fileno(), self._screen)
        self.process.send_signal(signal.SIGHUP)

    def wait_for(self, text, patience=120):
        """Seconds from the start, or from the last key, until `text` is printed."""
        deadline, arrived = time.perf_counter() + patience, time.perf_counter()
        while text not in self.text:
            if self._read(0.2):
                arrived = time.perf_counter()
            elif self.process.poll() is not None or time.perf_counter() > deadline:
                raise AssertionError(f"{text!r} was never printed. The last output was:\n{self.text[-3000:]}")
        return arrived - self._since

    def drain(self, seconds):
        """Read on until nothing has been printed for this long."""
        while self._read(seconds):
            pass

    def finish(self):
        """The exit status."""
        while self._read(0.05) or self.process.poll() is None:
            pass
        self.drain(0)
        return self.process.returncode

    def _read(self, seconds):
        if not select.select([self._screen], [], [], seconds)[0]:
            return False
        printed = os.read(self._screen, 1 << 16)
        self.raw += printed
        for question, answer in _ANSWERS.items():
            if question in printed:
                os.write(self._screen, answer)
        return True

    def _set_size(self, columns, rows):
        fcntl.ioctl(self._device, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))
