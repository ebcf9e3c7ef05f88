# A virtual screen with a window manager, and a headless Wayland compositor with Xwayland.
apt-get install -qq -y -o DPkg::Lock::Timeout=300 --no-install-recommends \
  xvfb xauth openbox sway xwayland x11-xserver-utils >/dev/null
