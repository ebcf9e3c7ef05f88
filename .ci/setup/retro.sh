# Three libretro cores and a free NES game. They are unpacked and not installed, since their
# packages would bring a whole desktop frontend with them. The compiler builds the tests' own core.
apt-get install -qq -y -o DPkg::Lock::Timeout=300 --no-install-recommends \
  gcc libc6-dev libinih1 >/dev/null
retro="$ARENA_TEST_TOOLS/retro"
if [ ! -e "$retro/usr/share/nes/efp.nes" ]; then
  mkdir -p "$retro"
  (cd "$retro" && apt-get download -qq -o APT::Sandbox::User=root \
    libretro-gambatte libretro-mgba libretro-nestopia efp)
  for package in "$retro"/libretro-*.deb "$retro"/efp_*.deb; do
    dpkg-deb --extract "$package" "$retro"
    rm "$package"
  done
fi
