"""Writes a release's data set. Run it once for each release, on that release's build:

    PYTHONPATH=scripts:tests python3 -m upgrade 1.0.0

Once the release is out, its folder never changes: later releases must migrate it.
"""

import argparse
import re
import tempfile
from pathlib import Path

from support.receiver import Receiver
from support.stack import Stack
from upgrade.dataset import RELEASES, DataSet
from upgrade.story import Story


def main():
    parser = argparse.ArgumentParser(prog="upgrade", description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("release")
    release = parser.parse_args().release
    if not re.fullmatch(r"\d+\.\d+\.\d+", release):
        parser.error("a release is three numbers, such as 1.0.0")
    if (RELEASES / release).exists():
        parser.error(f"{release} has its data set; delete that first if it is not released yet")

    with (Stack.running(mpm="event", nodes=1) as stack, Receiver.beside(stack) as receiver,
          tempfile.TemporaryDirectory() as secrets):
        receiver.open()
        story = Story(stack, receiver, Path(secrets))
        story.play()
        DataSet(RELEASES / release).save(stack, story)


if __name__ == "__main__":
    main()
