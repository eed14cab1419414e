# shellcheck shell=bash
# The proxies and the API gateway, some of them misconfigured on purpose.

start_squid() {
  mkdir squid
  printf '%s\n' "demo:$(openssl passwd -apr1 demo)" "odd:$(openssl passwd -apr1 'p@ss:w/rd#ü %')" >squid/passwd
  # Only Squid knows these names, so reaching them proves that the proxy was used.
  echo "$NODE_IP api.lab.test login.lab.test" >squid/hosts
  echo demo:demo >squid/digest
  printf '%s\n' '[global]' 'ntlm auth = ntlmv2-only' 'workgroup = LAB' >squid/smb.conf
  touch squid/access.log squid/logins.log
  cat >squid/squid.conf <<CONF
http_port 127.0.0.1:3128
https_port 127.0.0.1:3129 tls-cert=$LAB/proxy.crt tls-key=$LAB/proxy.key
http_port 127.0.0.1:3130 ssl-bump tls-cert=$LAB/inspector-ca.crt tls-key=$LAB/inspector-ca.key generate-host-certificates=on
http_port 127.0.0.1:3131 name=strict
http_port 127.0.0.1:3140 name=digest
http_port 127.0.0.1:3141 name=ntlm
http_port 127.0.0.1:3142 name=negotiate
http_port 127.0.0.1:3143 name=every

auth_param digest program $TOOLS/usr/lib/squid/digest_file_auth $LAB/squid/digest
auth_param digest realm lab
auth_param ntlm program $TOOLS/usr/bin/ntlm_auth --helper-protocol=squid-2.5-ntlmssp --configfile=$LAB/squid/smb.conf --password=demo
auth_param negotiate program $TOOLS/usr/lib/squid/negotiate_kerberos_auth -k $LAB/kerberos/squid.keytab -s HTTP/localhost@LAB.TEST
auth_param basic program $TOOLS/usr/lib/squid/basic_ncsa_auth $LAB/squid/passwd
$(for scheme in digest ntlm negotiate; do printf '%s\n' "acl $scheme myportname $scheme" "auth_schemes $scheme $scheme"; done)
acl every myportname every
auth_schemes basic,digest,ntlm,negotiate every
auth_schemes basic all
logformat logins %>Hs %[un %{Proxy-Authorization}>h
access_log stdio:$LAB/squid/logins.log logins
acl known proxy_auth REQUIRED
acl strict myportname strict
acl https_port port 443
http_access deny strict !https_port
http_access allow known
http_access deny all

sslcrtd_program $TOOLS/usr/lib/squid/security_file_certgen
sslcrtd_children 1
tls_outgoing_options cafile=$LAB/ca.crt
ssl_bump bump all
http_upgrade_request_protocols OTHER allow all

hosts_file $LAB/squid/hosts
dns_nameservers 127.0.0.1
dns_timeout 1 second
access_log stdio:$LAB/squid/access.log
cache_log $LAB/squid/cache.log
mime_table $TOOLS/usr/share/squid/mime.conf
icon_directory $TOOLS/usr/share/squid/icons
error_directory $TOOLS/usr/share/squid-langpack/templates
err_page_stylesheet /dev/null
unlinkd_program $TOOLS/usr/lib/squid/unlinkd
cache_effective_user nobody
visible_hostname lab
netdb_filename none
pid_filename none
pinger_enable off
cache deny all
CONF
  chown nobody squid squid/*.log
  spawn squid squid -N -f squid/squid.conf
}

start_proxies() {
  start_squid
  printf '%s\n' 'Listen 127.0.0.1' 'Port 8888' 'BasicAuth demo demo' >tinyproxy.conf
  spawn tinyproxy tinyproxy -d -c tinyproxy.conf
  spawn socks microsocks -i 127.0.0.1 -p 1080 -u demo -P demo
}

await_proxies() {
  local port
  for port in 3128 8888 1080 443 2222; do await bash -c "ss -Hltn sport = :$port | grep -q ."; done
}

# gateway_location PATH [DIRECTIVES]
gateway_location() {
  echo "location $1 { proxy_pass https://$NODE_IP:6443/; proxy_set_header Authorization 'Bearer admin-token'; ${2:-} }"
}

# A gateway on port 443 that wants Basic credentials, speaks only HTTP/1.1 and serves the cluster under a path.
start_gateway() {
  # shellcheck disable=SC2016 # These are nginx's variables.
  local upgrade='proxy_set_header Upgrade $http_upgrade; proxy_set_header Connection $http_connection;'
  # shellcheck disable=SC2016
  local websocket_only='proxy_set_header Upgrade $websocket; proxy_set_header Connection $http_connection;'
  cat >nginx.conf <<CONF
daemon off;
user nobody nogroup;
pid /run/nginx.pid;
error_log stderr;
events {}
http {
  $(for kind in client_body proxy fastcgi uwsgi scgi; do echo "${kind}_temp_path /run/nginx-$kind;"; done)
  map \$http_upgrade \$websocket { websocket websocket; }
  map \$http_sec_websocket_protocol \$without_v5 { ~v4 v4.channel.k8s.io; default unknown; }
  log_format headers '\$host \$uri authorization=\$http_authorization proxy-authorization=\$http_proxy_authorization';
  access_log $LAB/logs/gateway-access.log headers;
  server {
    listen 443 ssl;
    ssl_certificate $LAB/server.crt;
    ssl_certificate_key $LAB/server.key;
    merge_slashes off;
    auth_basic lab;
    auth_basic_user_file $LAB/squid/passwd;
    proxy_http_version 1.1;
    proxy_buffering off;
    $(gateway_location /k8s/clusters/c-1/ "$upgrade")
    $(gateway_location /v4/ "$websocket_only proxy_set_header Sec-WebSocket-Protocol \$without_v5;")
    $(gateway_location /no-upgrade/)
    location ~ ^/moved-here/(.*) { return 307 /k8s/clusters/c-1/\$1\$is_args\$args; }
    location ~ ^/moved-away/(.*) { return 307 https://127.0.0.1/k8s/clusters/c-1/\$1\$is_args\$args; }
  }
  server {
    listen 8000;
    location = /proxy.pac {
      return 200 'function FindProxyForURL(url, host) { return dnsDomainIs(host, ".lab.test") ? "PROXY 127.0.0.1:3128" : "DIRECT"; }';
    }
    location / { return 404; }
  }
  # Its certificate comes from an intermediate CA, and it sends no chain.
  server {
    listen 8443 ssl;
    ssl_certificate $LAB/leaf.crt;
    ssl_certificate_key $LAB/leaf.key;
    proxy_http_version 1.1;
    $(gateway_location / "$upgrade")
  }
}
CONF
  spawn nginx nginx -e stderr -c "$LAB/nginx.conf"
}
