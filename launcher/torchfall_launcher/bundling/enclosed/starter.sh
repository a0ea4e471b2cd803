#!/bin/sh
# Starts Torchfall. With no terminal and no arguments, a failure is shown in a dialog.
python="$(dirname -- "$0")/@PYTHON@"
if [ $# = 0 ] && [ ! -t 2 ]; then
    exec "$python" -I -m torchfall_launcher.windowed
fi
exec "$python" -I -m torchfall_launcher "$@"
