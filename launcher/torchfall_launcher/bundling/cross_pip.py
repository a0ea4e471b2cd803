"""pip, reading environment markers for another computer: `cross_pip.py JSON ARGUMENT...`.

`pip install --platform` picks files for the target, but evaluates markers such as
`sys_platform == "win32"` for the Python that runs it, and has no option to do otherwise.
"""

import importlib
import json
import runpy
import sys

if __name__ == "__main__":
    # A value that no real computer has shows whether this pip has taken the others.
    environment = json.loads(sys.argv.pop(1)) | {"platform_version": "bundle"}
    markers = importlib.import_module("pip._vendor.packaging.markers")
    vars(markers)["default_environment"] = environment.copy
    if not markers.Marker("'bundle' in platform_version").evaluate():
        sys.exit("This version of pip cannot resolve for another computer.")
    runpy.run_module("pip", run_name="__main__")
