#!/bin/sh
# Runs a command as an ordinary user under a real `systemd --user` that nothing else can see.
# It must be the first process of new mount, pid, cgroup and network namespaces.
# The cgroups are stand-ins, so this cannot show KillMode or the clean-up of a unit's children.
set -eu
PATH=$PATH:/usr/sbin:/sbin

ip link set lo up
mount -t tmpfs -o mode=755 tmpfs /run
mount -t tmpfs -o mode=755 tmpfs /sys/fs/cgroup
mkdir -p /run/systemd/system /run/test/home
mkdir -m 700 /run/test/xdg
for group in . init.scope app.slice app.slice/gloss.service; do
  mkdir -p /sys/fs/cgroup/systemd/$group
  ln -s /dev/null /sys/fs/cgroup/systemd/$group/cgroup.procs
done

if [ "$(id -u)" = 0 ]; then
  chown -hR 65534:65534 /run/test /sys/fs/cgroup/systemd
  ordinary='--reuid=65534 --regid=65534 --clear-groups'
else
  ordinary='--inh-caps=-all --ambient-caps=-all'
fi
as_user() {
  # shellcheck disable=SC2086 # It is a list.
  setpriv $ordinary env -i PATH=/usr/bin:/bin HOME=/run/test/home XDG_RUNTIME_DIR=/run/test/xdg "$@"
}

as_user /usr/lib/systemd/systemd --user --log-target=console >/run/test/log 2>&1 &
tries=0
until as_user systemctl --user is-system-running 2>/dev/null | grep -qE 'running|degraded'; do
  if [ $((tries += 1)) -gt 600 ]; then
    cat /run/test/log >&2
    exit 1
  fi
  sleep .1
done
as_user "$@"
