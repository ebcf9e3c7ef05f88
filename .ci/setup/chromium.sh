# The browser in which the tests open the page. Playwright drives it, and downloads none of its own.
apt-get install -qq -y -o DPkg::Lock::Timeout=300 --no-install-recommends \
  chromium fonts-dejavu-core >/dev/null
