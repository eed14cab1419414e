# shellcheck shell=bash
# The lab's certificates, tokens and kubeconfig. They are made afresh at each start and open nothing else.

# authority NAME COMMON_NAME
authority() {
  openssl req -x509 -newkey rsa:2048 -nodes -keyout "$1.key" -out "$1.crt" -subj "/CN=$2" -days 30 2>/dev/null
}

# [SIGNER=ca] [DAYS=30] [KEY=ALGORITHM] issue NAME SUBJECT [EXTENSION [EXTENSION]]
issue() {
  local key=(-newkey ec -pkeyopt ec_paramgen_curve:P-256) signer=${SIGNER:-ca}
  if [[ -n ${KEY:-} ]]; then key=(-newkey "$KEY"); fi
  openssl req -new "${key[@]}" -nodes -keyout "$1.key" -subj "$2" -addext "${3:-extendedKeyUsage=clientAuth}" ${4:+-addext "$4"} 2>/dev/null |
    openssl x509 -req -CA "$signer.crt" -CAkey "$signer.key" -days "${DAYS:-30}" -copy_extensions copy -out "$1.crt" 2>/dev/null
}

make_certificates() {
  authority ca lab-ca
  authority proxy-ca lab-proxy-ca
  authority inspector-ca lab-inspector-ca
  DAYS=0 issue expired /O=system:masters/CN=expired
  issue server /CN=lab "subjectAltName=IP:127.0.0.1,IP:::1,IP:$NODE_IP,DNS:api.lab.test,DNS:sni.lab.test,DNS:private.lab.test,DNS:login.lab.test"
  SIGNER=proxy-ca issue proxy /CN=proxy subjectAltName=IP:127.0.0.1
  issue admin /O=system:masters/CN=admin
  KEY=rsa:2048 issue rsa /O=system:masters/CN=rsa
  KEY=ed25519 issue edwards /O=system:masters/CN=edwards
  openssl ec -in admin.key -out admin-sec1.key 2>/dev/null
  openssl rsa -traditional -in rsa.key -out rsa-pkcs1.key 2>/dev/null
  # These two differ in nothing but their keys.
  issue intermediate /CN=lab-intermediate basicConstraints=critical,CA:true subjectKeyIdentifier=0102
  issue impostor /CN=lab-intermediate basicConstraints=critical,CA:true subjectKeyIdentifier=0102
  SIGNER=intermediate issue chained /O=system:masters/CN=chained
  SIGNER=intermediate issue leaf /CN=leaf "subjectAltName=IP:$NODE_IP"
  cat intermediate.crt >>chained.crt
  openssl genrsa -out accounts.key 2048 2>/dev/null
  chmod 644 ./*.key
}

make_credentials() {
  make_certificates
  printf '%s\n' 'admin-token,admin,1,"system:masters"' viewer-token,viewer,2 operator-token,operator,3 \
    tenant-token,tenant,4 >tokens.csv
  local api="https://$NODE_IP" trust="certificate-authority: ca.crt"
  cat >kubeconfig <<YAML
apiVersion: v1
kind: Config
current-context: direct
clusters:
- {name: direct, cluster: {server: "$api:6443", $trust}}
- {name: hidden, cluster: {server: "https://api.lab.test:6443", $trust}}
- {name: proxied, cluster: {server: "https://api.lab.test:6443", $trust, proxy-url: "http://demo:demo@127.0.0.1:3128"}}
- {name: sni, cluster: {server: "https://127.0.0.2:6443", $trust, tls-server-name: sni.lab.test}}
- {name: gateway, cluster: {server: "$api/k8s/clusters/c-1/", $trust}}
- {name: no-upgrade, cluster: {server: "$api/no-upgrade", $trust}}
- {name: v4, cluster: {server: "$api/v4", $trust}}
users:
- {name: cert, user: {client-certificate: admin.crt, client-key: admin.key}}
- {name: token, user: {token: admin-token}}
- {name: basic, user: {username: demo, password: demo}}
- {name: viewer, user: {token: viewer-token}}
- {name: operator, user: {token: operator-token}}
- {name: tenant, user: {token: tenant-token}}
contexts:
- {name: direct, context: {cluster: direct, user: cert}}
- {name: hidden, context: {cluster: hidden, user: token}}
- {name: proxied, context: {cluster: proxied, user: token}}
- {name: sni, context: {cluster: sni, user: token}}
- {name: gateway, context: {cluster: gateway, user: basic}}
- {name: no-upgrade, context: {cluster: no-upgrade, user: basic}}
- {name: v4, context: {cluster: v4, user: basic}}
- {name: viewer, context: {cluster: direct, user: viewer, namespace: default}}
- {name: operator, context: {cluster: direct, user: operator, namespace: default}}
- {name: tenant, context: {cluster: direct, user: tenant}}
YAML
}

start_issuer() {
  spawn issuer python3 "$HERE/issuer.py" "$NODE_IP" 5556
  await grep -q listening logs/issuer.log
}
