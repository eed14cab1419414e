#!/usr/bin/env python3
"""The OpenID Connect issuer that the lab's API server trusts. Run it in the lab's folder.

Any refresh token that starts with "valid-" works once, as with issuers that rotate them.
One that starts with "valid-slow-" is answered late.
"""
import base64
import http.server
import json
import secrets
import ssl
import subprocess
import sys
import time
import urllib.parse

HOST, PORT = sys.argv[1], int(sys.argv[2])
ISSUER = f"https://{HOST}:{PORT}"
KEY = "accounts.key"
spent: set[str] = set()


def encode(data: bytes) -> str:
    return base64.urlsafe_b64encode(data).rstrip(b"=").decode()


def openssl(*arguments: str, stdin: bytes = b"") -> bytes:
    return subprocess.run(["openssl", *arguments], input=stdin, capture_output=True, check=True).stdout


def public_key() -> dict[str, str]:
    modulus = openssl("rsa", "-in", KEY, "-noout", "-modulus").decode().split("=")[1].strip()
    return {"kty": "RSA", "alg": "RS256", "kid": "lab", "e": "AQAB", "n": encode(bytes.fromhex(modulus))}


def id_token() -> str:
    claims = {"iss": ISSUER, "aud": "podhatch", "sub": "tester", "groups": ["system:masters"],
              "exp": int(time.time()) + 3600}
    signed = ".".join(encode(json.dumps(part).encode()) for part in ({"alg": "RS256", "kid": "lab"}, claims))
    return signed + "." + encode(openssl("dgst", "-sha256", "-sign", KEY, stdin=signed.encode()))


class Handler(http.server.BaseHTTPRequestHandler):
    def answer(self, status: int, body: object) -> None:
        data = json.dumps(body).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        self.wfile.write(data)

    def do_GET(self) -> None:
        if self.path == "/keys":
            self.answer(200, {"keys": [public_key()]})
        else:
            self.answer(200, {"issuer": ISSUER, "jwks_uri": f"{ISSUER}/keys",
                              "token_endpoint": f"https://{self.headers['Host']}/token",
                              "id_token_signing_alg_values_supported": ["RS256"]})

    def do_POST(self) -> None:
        form = urllib.parse.parse_qs(self.rfile.read(int(self.headers["Content-Length"])).decode())
        token = form.get("refresh_token", [""])[0]
        if form.get("grant_type") != ["refresh_token"] or not token.startswith("valid-") or token in spent:
            self.answer(400, {"error": "invalid_grant", "error_description": "The refresh token is not valid."})
            return
        spent.add(token)
        if token.startswith("valid-slow-"):
            time.sleep(2)
        self.answer(200, {"id_token": id_token(), "refresh_token": "valid-" + secrets.token_hex(8),
                          "access_token": "unused", "token_type": "Bearer"})


def main() -> None:
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain("server.crt", "server.key")
    server = http.server.ThreadingHTTPServer((HOST, PORT), Handler)
    server.socket = tls.wrap_socket(server.socket, server_side=True, do_handshake_on_connect=False)
    print("listening", flush=True)
    server.serve_forever()


main()
