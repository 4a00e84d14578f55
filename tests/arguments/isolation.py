"""Runs cases in a child process, so that a crash or a hang fails one case and names it."""

import faulthandler
import os
import signal
import tempfile
import traceback
import warnings

CPU_SECONDS_FOR_A_CASE = 5
SECONDS_FOR_A_DEADLOCK = 200


class Journal:
    """What a child has begun and found. It outlives the child, so that the next can go on."""

    def __init__(self, folder):
        self._path = folder / "journal"
        self._file = self._path.open("ab", buffering=0)
        self._done = set()

    def has_begun(self, case):
        return case in self._done

    def begin(self, case):
        self._done.add(case)
        self._write("case", case)
        signal.setitimer(signal.ITIMER_PROF, CPU_SECONDS_FOR_A_CASE)
        signal.alarm(SECONDS_FOR_A_DEADLOCK)

    def attempt(self, case, check):
        """Once only, however many children it takes."""
        if not self.has_begun(case):
            self.begin(case)
            try:
                check()
            except AssertionError as fault:
                self.fault(str(fault).partition("\nassert")[0])

    def fault(self, what):
        self._write("fault", what)

    def _write(self, kind, text):
        self._file.write(f"{kind} {' | '.join(str(text).splitlines())}\n".encode())

    def read(self):
        """The faults so far, and the last case."""
        faults, case = [], None
        for line in self._path.read_text("utf-8").splitlines():
            kind, _, text = line.partition(" ")
            if kind == "case":
                self._done.add(case := text)
            else:
                faults.append(f"{case}: {text}")
        return faults, case

    def close(self):
        self._file.close()


def _be_the_child(work, journal, folder, errors):
    try:
        os.chdir(folder)
        os.dup2(errors.fileno(), 2)
        faulthandler.disable()
        for timer in (signal.SIGPROF, signal.SIGALRM):
            signal.signal(timer, signal.SIG_DFL)
        work(journal)
    except BaseException:
        journal.fault(traceback.format_exc(limit=-3))
    finally:
        os._exit(0)


def faults_of(work, folder):
    """Calls `work(journal)` in `folder`, and again after each crash. Gives a line a fault."""
    journal = Journal(folder)
    crashed_in = set()
    while True:
        with tempfile.TemporaryFile() as errors, warnings.catch_warnings():
            warnings.simplefilter("ignore", DeprecationWarning)  # The child needs no other thread.
            if not (child := os.fork()):
                _be_the_child(work, journal, folder, errors)
            code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
            errors.seek(0)
            printed = errors.read(900).decode(errors="replace")
        if code or printed:
            hung = -code in (signal.SIGPROF, signal.SIGALRM)
            journal.fault("it hangs" if hung else f"exit {code}: {printed}")
        faults, case = journal.read()
        if not code or case in crashed_in:
            journal.close()
            return faults
        crashed_in.add(case)
