"""Running a script that the app has written."""

import contextlib
import io
import runpy


def printed_by(script):
    with contextlib.chdir(script.parent), contextlib.redirect_stdout(io.StringIO()) as output:
        runpy.run_path(str(script))
    return output.getvalue()
