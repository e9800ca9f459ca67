#!/bin/sh
# Double-click to start the dealer and its desk. Ctrl-C stops them.
cd "$(dirname "$0")/.." || exit 1

# A Python newer than these may have no wheels of what rpbot needs.
# The python3 that comes with macOS is too old; start.py says so if there is no other.
python=python3
for candidate in python3.14 python3.13 python3.12 python3.11 python3 /usr/local/bin/python3 /opt/homebrew/bin/python3; do
    if "$candidate" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
        python=$candidate
        break
    fi
done

"$python" start.py init >/dev/null || exit 1
# With no account yet, this opens the desk's set-up page. If the bot cannot start, the desk shows why.
"$python" start.py run --wait-for-login || "$python" start.py desk
