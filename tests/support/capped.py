"""Runs the cases of `limit_cases` in processes that have 1 GB of memory and a second of CPU time.

It reads a case's name from each line of its input, and answers with a line of JSON.
"""

import json
import os
import resource
import signal
import sys
import tempfile

from support.limit_cases import CASES

MEMORY = 10**9


def peak_memory():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024


def outcome_of(call):
    before = peak_memory()
    try:
        call()
    except Exception as error:
        return {
            "error": type(error).__name__,
            "message": str(error),
            "took": peak_memory() - before,
        }
    return {"error": None, "message": "it was not refused"}


def answer(outcome):
    print(json.dumps(outcome), flush=True)


def run_capped(call):
    """A new process starts with no CPU time used, so what the case prepared is not counted."""
    child = os.fork()
    if child == 0:
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
        resource.setrlimit(resource.RLIMIT_CPU, (1, 2))
        answer(outcome_of(call))
        os._exit(0)
    code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    if code != 0:
        answer({"error": None, "message": signal.strsignal(-code) if code < 0 else f"exit {code}"})


if __name__ == "__main__":
    for line in sys.stdin:
        with tempfile.TemporaryDirectory() as folder:
            os.chdir(folder)
            try:
                run_capped(CASES[line.strip()].prepare())
            except Exception as error:
                answer({"error": None, "message": f"it could not be prepared: {error!r}"})
            os.chdir("/")
