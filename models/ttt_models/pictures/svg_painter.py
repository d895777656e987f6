"""The process that draws an SVG: resvg's arguments come in as JSON, and a PNG goes out.

Its one argument is the most seconds of processor time that it may take.
"""

import json
import sys

import resvg_py

MEMORY = 600 * 1024 * 1024

if __name__ == "__main__":
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CPU, (int(sys.argv[1]), int(sys.argv[1]) + 1))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        if sys.platform == "linux":  # no other system keeps to such a limit
            resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
    sys.stdout.buffer.write(resvg_py.svg_to_bytes(**json.load(sys.stdin)))
