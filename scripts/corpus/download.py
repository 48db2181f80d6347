"""Saves source releases with pip's own finder and session, so pip's index, proxy and certificates apply.

`pip download` itself would run each release's build backend to read its metadata.

Usage: download.py FOLDER NAME==VERSION ...
"""

import sys
from pathlib import Path

from pip._internal.commands import create_command


def download(finder, session, requirement, folder):
    name, version = requirement.split("==")
    for candidate in finder.find_all_candidates(name):
        if str(candidate.version) == version and candidate.link.filename.endswith(".tar.gz"):
            response = session.get(candidate.link.url_without_fragment, headers={"Accept-Encoding": "identity"})
            response.raise_for_status()
            (folder / f"{name}.tar.gz").write_bytes(response.content)
            return
    sys.exit(f"pip's index offers no source release of {requirement}")


def main(folder, *requirements):
    command = create_command("download")
    options, _ = command.parse_args(["--no-binary", ":all:"])
    with command.main_context():
        session = command.get_default_session(options)
        # The releases are only read, so the Python that they ask for does not matter.
        finder = command._build_package_finder(options, session, ignore_requires_python=True)
        for requirement in requirements:
            download(finder, session, requirement, Path(folder))


if __name__ == "__main__":
    main(*sys.argv[1:])
