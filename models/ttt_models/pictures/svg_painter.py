"""The process that draws an SVG: resvg's arguments come in as JSON, and a PNG goes out."""

import json
import sys

import resvg_py

MEMORY = 600 * 1024 * 1024

if __name__ == "__main__":
    if sys.platform == "linux":  # no other system keeps to such a limit
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    sys.stdout.buffer.write(resvg_py.svg_to_bytes(**json.load(sys.stdin)))
