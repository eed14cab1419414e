# shellcheck shell=bash
# An MIT KDC for the realm LAB.TEST. The user demo has the password demo, and Squid is HTTP/localhost.

start_kerberos() {
  mkdir kerberos
  cat >kerberos/krb5.conf <<CONF
[libdefaults]
  default_realm = LAB.TEST
  dns_canonicalize_hostname = false
  dns_lookup_kdc = false
  qualify_shortname = ""
[realms]
  LAB.TEST = {
    kdc = 127.0.0.1
    database_name = $LAB/kerberos/database
    key_stash_file = $LAB/kerberos/stash
  }
[dbmodules]
  db_module_dir = $TOOLS/usr/lib/$(uname -m)-linux-gnu/krb5/plugins/kdb
CONF
  export KRB5_CONFIG=$LAB/kerberos/krb5.conf KRB5_KDC_PROFILE=$LAB/kerberos/krb5.conf KRB5RCACHETYPE=none
  kdb5_util create -s -P lab
  kadmin.local -q 'addprinc -pw demo demo'
  kadmin.local -q 'addprinc -randkey HTTP/localhost'
  kadmin.local -q "ktadd -k $LAB/kerberos/squid.keytab HTTP/localhost"
  # The KDC knows this name, and Squid has no key for it.
  kadmin.local -q 'addprinc -randkey HTTP/127.0.0.1'
  spawn kdc krb5kdc -n
  await sh -c 'echo demo | kinit -c kerberos/ticket demo'
  chmod 644 kerberos/squid.keytab kerberos/ticket
}
