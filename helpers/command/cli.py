"""Read the command line, and say what is happening."""

import argparse
import sys
from pathlib import Path

from helpers.command.lessons import copy_missing
from helpers.paths import NOTEBOOKS


def main() -> None:
    parser = argparse.ArgumentParser(prog="least-squares-lab")
    parser.add_argument("folder", nargs="?", type=Path, default=Path("my-lessons"))
    parser.add_argument("--no-browser", action="store_true")
    parser.add_argument("--port", type=int, default=8888)
    options = parser.parse_args()
    folder = options.folder.expanduser().resolve()
    try:
        copy_missing(folder)
    except OSError as error:
        sys.exit(f"Cannot keep lessons in {folder}: {error.strerror}.")
    print(f"Your lessons are in {folder}. The originals are in {NOTEBOOKS}.")
    from helpers.command.server import serve

    serve(folder, options.port, not options.no_browser)
