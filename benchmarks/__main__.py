import argparse
import os
import platform

from benchmarks import (
    building,
    classroom,
    functions,
    helpers,
    loading,
    measurements,
    networks,
    peers,
    run_all,
)

GROUPS = {
    "peers": peers.run,
    "networks": networks.run,
    "functions": functions.run,
    "measurements": measurements.run,
    "helpers": helpers.run,
    "loading": loading.run,
    "building": building.run,
    "run-all": run_all.run,
    "classroom": classroom.run,
}

parser = argparse.ArgumentParser(prog="python -m benchmarks")
parser.add_argument("group", nargs="?", choices=GROUPS, help="default: all")
only = parser.parse_args().group

print(
    f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores"
)
for name, run in GROUPS.items():
    if only in (None, name):
        print()
        run()
