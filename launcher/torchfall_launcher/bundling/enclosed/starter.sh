#!/bin/sh
# Finds Python @PYTHON@, and starts Torchfall with it. Arguments go to the game.
start="$(dirname -- "$0")/start.py"
count=$#

fail() {
    # With no arguments this may be a double-click, whose window would close on the message.
    if [ "$count" -eq 0 ] && [ -t 0 ]; then
        printf 'Press Enter to close. ' >&2
        read -r _
    fi
    exit "$1"
}

if [ ! -f "$start" ] || [ ! -f "${start%start.py}contents.json" ]; then
    echo "This starter needs the other files of its folder. Copy the whole folder." >&2
    fail 1
fi

# A file manager's PATH may lack the places that installers use.
for python in \
    python@PYTHON@ \
    /Library/Frameworks/Python.framework/Versions/@PYTHON@/bin/python@PYTHON@ \
    /opt/homebrew/bin/python@PYTHON@ \
    /usr/local/bin/python@PYTHON@ \
    /usr/bin/python@PYTHON@ \
    "$HOME/.local/bin/python@PYTHON@" \
    "${PYENV_ROOT:-$HOME/.pyenv}"/versions/@PYTHON@.*/bin/python@PYTHON@
do
    if "$python" -I "$start" --suits >/dev/null 2>&1; then
        [ "$count" -eq 0 ] || exec "$python" -I "$start" "$@"
        "$python" -I "$start" || fail $?
        exit 0
    fi
done

echo "This bundle needs Python @PYTHON@ for @SYSTEM@." >&2
echo "That Python was not found. Install it, or ask for a bundle that suits this computer." >&2
fail 1
