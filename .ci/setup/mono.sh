# A real Mono and its compiler, for the reader's walk of a running program.
apt-get install -qq -y -o DPkg::Lock::Timeout=300 --no-install-recommends \
  mono-runtime mono-runtime-boehm mono-mcs >/dev/null
