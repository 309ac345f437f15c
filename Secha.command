#!/bin/sh
# Double-click this on macOS: it opens the table in a browser.
here=$(dirname "$0")
PATH=$PATH:/Library/Frameworks/Python.framework/Versions/Current/bin:/opt/homebrew/bin:/usr/local/bin

IFS=:
for folder in $PATH; do
    # Apple's own is too old, and without Apple's tools it only opens a window that offers them.
    [ "$folder" = /usr/bin ] && [ "$(uname)" = Darwin ] && continue
    if "$folder/python3" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
        exec "$folder/python3" "$here/run.py" serve "$@"
    fi
done
cat "$here/installer/no-python.txt"
exit 1
