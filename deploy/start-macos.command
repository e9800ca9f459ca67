#!/bin/sh
# Double-click to start the dealer and its desk. Ctrl-C stops them.
cd "$(dirname "$0")/.." || exit 1

# The python3 that comes with macOS is too old; start.py says so if there is no other.
python=python3
for candidate in python3 /usr/local/bin/python3 /opt/homebrew/bin/python3; do
    if "$candidate" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
        python=$candidate
        break
    fi
done

"$python" start.py init || exit 1
# With no account connected yet, the desk is where to connect one.
"$python" start.py run || "$python" start.py desk
