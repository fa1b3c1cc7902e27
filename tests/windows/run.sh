#!/usr/bin/env bash
# Take the tour on a Windows Python under Wine:  run.sh UV
# Needs wine, and micromamba unless WINDOWS_PYTHON names the folder of a python.exe of this version.
set -euo pipefail
cd "$(dirname "$0")/../.."

version=3.14
tools=$PWD/.tools/windows
python=${WINDOWS_PYTHON:-$tools/python}
if [ ! -e "$python/python.exe" ]; then
    micromamba create --quiet --yes --prefix "$python" --platform win-64 --override-channels -c conda-forge \
        "python=$version"
fi
"$1" pip install --quiet --python-platform windows --python-version $version --target "$tools/packages" \
    --requirements pyproject.toml --constraints requirements.lock
python3 tests/windows/random_library.py "$tools/packages/pydantic_core/bcryptprimitives.dll"

export WINEPREFIX=${WINEPREFIX:-$tools/wine} WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml='
export WINEPATH="Z:$python/Library/bin" PYTHONPATH="Z:$PWD;Z:$tools/packages"
# Under Wine, Python needs pipes for its standard streams.
true | wine "$python/python.exe" tests/windows/tour.py "${@:2}" 2>&1 | cat
