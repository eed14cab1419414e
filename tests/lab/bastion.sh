# shellcheck shell=bash
# An SSH bastion on port 2222. Only it knows the name private.lab.test, so reaching that proves that it was used.

# Each user logs in with ssh/key, or a certificate signed by it. "coded" is then asked for the code 314159, and "fenced" may open no tunnel.
start_bastion() {
  mkdir -p ssh/pam.d /run/sshd
  ssh-keygen -q -t ed25519 -N '' -C '' -f ssh/host
  ssh-keygen -q -t ed25519 -N '' -C '' -f ssh/key
  chmod a+r ssh/key
  # OpenSSH's own stand-in for a hardware key.
  ln -s "$TOOLS/usr/lib/openssh/regress/misc/sk-dummy/sk-dummy.so" ssh/hardware.so
  printf '%s\n' '127.0.0.1 localhost lab' "$NODE_IP private.lab.test" >ssh/hosts
  {
    echo 'root:x:0:0::/run/root:/bin/sh'
    echo 'sshd:x:900:65534::/run/sshd:/usr/sbin/nologin'
    echo 'ops:*:901:65534::/:/usr/sbin/nologin'
    echo 'fenced:*:902:65534::/:/usr/sbin/nologin'
    echo "coded:$(openssl passwd -1 314159):903:65534::/:/usr/sbin/nologin"
  } >ssh/passwd
  printf '%s\n' 'auth required pam_unix.so nodelay' 'account required pam_permit.so' 'session required pam_permit.so' >ssh/pam.d/sshd
  cat >ssh/sshd_config <<CONF
ListenAddress 127.0.0.1:2222
HostKey $LAB/ssh/host
AuthorizedKeysFile $LAB/ssh/key.pub
TrustedUserCAKeys $LAB/ssh/key.pub
StrictModes no
PidFile none
UsePAM yes
PasswordAuthentication no
AuthenticationMethods publickey
MaxStartups 100
$(for part in session auth; do if [[ -x $TOOLS/usr/lib/openssh/sshd-$part ]]; then echo "Sshd${part^}Path $TOOLS/usr/lib/openssh/sshd-$part"; fi; done)
Match User coded
  AuthenticationMethods publickey,keyboard-interactive
Match User fenced
  AllowTcpForwarding no
CONF
  # shellcheck disable=SC2016 # The inner shell expands these.
  spawn sshd unshare --mount sh -ec 'for name in hosts passwd pam.d; do mount --bind "ssh/$name" "/etc/$name"; done; exec "$@"' sh \
    "$TOOLS/usr/sbin/sshd" -D -e -f "$LAB/ssh/sshd_config"
}
