# Windows Python under Wine, with the project's dependencies as Windows would install them.
apt-get install -qq -y -o DPkg::Lock::Timeout=300 --no-install-recommends \
  wine wine64 xvfb xauth >/dev/null

home="$ARENA_TEST_TOOLS/wine"
if [ ! -e "$home/python/python.exe" ]; then
  micromamba create -q -y -p "$home/python" --platform win-64 -c conda-forge python=3.11 >/dev/null
fi

# pip evaluates markers for the machine that it runs on, so they are evaluated here for Windows.
# Trio needs cffi there, and click needs colorama.
python - >"$home/wanted.txt" <<'PYTHON'
import tomllib
from packaging.requirements import Requirement

with open("pyproject.toml", "rb") as file:
    for needed in map(Requirement, tomllib.load(file)["project"]["dependencies"]):
        if not needed.marker or needed.marker.evaluate({"sys_platform": "win32"}):
            print(f"{needed.name}{needed.specifier}")
print("cffi\ncolorama")
PYTHON
if ! cmp -s "$home/wanted.txt" "$home/installed.txt"; then
  pip install --quiet --upgrade --no-compile --target "$home/python/Lib/site-packages" \
    --platform win_amd64 --python-version 3.11 --only-binary=:all: -r "$home/wanted.txt"
  cp "$home/wanted.txt" "$home/installed.txt"
fi

if [ ! -e "$home/prefix/system.reg" ]; then
  WINEPREFIX="$home/prefix" WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=;winemenubuilder.exe=d' \
    xvfb-run -a sh -c 'wine winecfg -v win10; wineserver -w' >/dev/null 2>&1
fi
