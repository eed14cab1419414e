#!/usr/bin/env python3
"""The lab's metrics.k8s.io, which serves the kubelet's own figures. Run it in the lab's folder.

Like metrics-server, it holds each sample for 15 seconds, and leaves the checking of roles to the API server.
"""
import datetime
import http.server
import json
import re
import ssl
import sys
import threading
import time
import urllib.error
import urllib.parse
import urllib.request
from typing import Any

Json = dict[str, Any]
NODE_IP, PORT = sys.argv[1], int(sys.argv[2])
VERSION = "metrics.k8s.io/v1beta1"
RESOLUTION = 15
TARGET = re.compile(f"/apis/{VERSION}(?P<scope>/namespaces/[^/]+)?/(?P<resource>pods|nodes)(?:/(?P<name>[^/]+))?")
KINDS = {"pods": "PodMetrics", "nodes": "NodeMetrics"}

as_admin = ssl.create_default_context(cafile="ca.crt")
as_admin.load_cert_chain("admin.crt", "admin.key")


def ask_api_server(path: str, **query: str) -> Json:
    with urllib.request.urlopen(f"https://{NODE_IP}:6443{path}?{urllib.parse.urlencode(query)}", context=as_admin) as reply:
        answer: Json = json.load(reply)
        return answer


class Sampler:
    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.summary: Json = {}
        self.expiry = 0.0

    def latest(self) -> Json:
        with self.lock:
            if time.monotonic() >= self.expiry:
                self.summary = ask_api_server("/api/v1/nodes/lab/proxy/stats/summary")
                self.expiry = time.monotonic() + RESOLUTION
            return self.summary


sampler = Sampler()


def usage_in(stats: Json) -> Json | None:
    cpu, memory = stats.get("cpu", {}).get("usageNanoCores"), stats.get("memory", {}).get("workingSetBytes")
    return None if cpu is None or memory is None else {"cpu": f"{cpu}n", "memory": f"{memory // 1024}Ki"}


def figures_of(resource: str, metadata: Json, summary: Json) -> Json | None:
    if resource == "nodes":
        usage = usage_in(summary["node"])
        return {"timestamp": summary["node"]["cpu"]["time"], "usage": usage} if usage else None
    for pod in summary["pods"] or []:
        containers = [{"name": each["name"], "usage": usage_in(each)} for each in pod["containers"] or []]
        if pod["podRef"]["uid"] == metadata["uid"] and containers and all(each["usage"] for each in containers):
            return {"timestamp": pod["containers"][0]["cpu"]["time"], "containers": containers}
    return None


def measured(scope: str, resource: str, query: dict[str, str]) -> list[Json]:
    on_this_node = "metadata.name=lab" if resource == "nodes" else "spec.nodeName=lab"
    fields = ",".join(filter(None, [on_this_node, query.get("fieldSelector")]))
    objects = ask_api_server(f"/api/v1{scope}/{resource}", fieldSelector=fields,
                             labelSelector=query.get("labelSelector", ""), resourceVersion="0")["items"]
    summary = sampler.latest()
    now = datetime.datetime.now(datetime.UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
    items = []
    for metadata in (each["metadata"] for each in objects):
        if figures := figures_of(resource, metadata, summary):
            names = {key: metadata[key] for key in ("name", "namespace", "labels") if key in metadata}
            items.append({"metadata": names | {"creationTimestamp": now}, "window": f"{RESOLUTION}s"} | figures)
    return sorted(items, key=lambda item: (item["metadata"].get("namespace", ""), item["metadata"]["name"]))


def failure(code: int, reason: str, message: str) -> tuple[int, Json]:
    return code, {"kind": "Status", "apiVersion": "v1", "status": "Failure", "code": code, "reason": reason, "message": message}


def answer(path: str, query: dict[str, str]) -> tuple[int, Json]:
    if path == f"/apis/{VERSION}":
        resources = [{"name": name, "singularName": "", "namespaced": name == "pods", "kind": kind, "verbs": ["get", "list"]}
                     for name, kind in KINDS.items()]
        return 200, {"kind": "APIResourceList", "apiVersion": "v1", "groupVersion": VERSION, "resources": resources}
    target = TARGET.fullmatch(path)
    if not target:
        return failure(404, "NotFound", "the server could not find the requested resource")
    if query.get("watch") in ("1", "true"):
        return failure(405, "MethodNotAllowed", "the server does not allow this method on the requested resource")
    kind = KINDS[target["resource"]]
    items = measured(target["scope"] or "", target["resource"], query)
    if not target["name"]:
        return 200, {"kind": kind + "List", "apiVersion": VERSION, "metadata": {}, "items": items}
    for item in items:
        if item["metadata"]["name"] == target["name"]:
            return 200, {"kind": kind, "apiVersion": VERSION} | item
    return failure(404, "NotFound", f'{kind.lower()}.metrics.k8s.io "{target["name"]}" not found')


class Handler(http.server.BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self) -> None:
        url = urllib.parse.urlsplit(self.path)
        try:
            code, content = answer(url.path, dict(urllib.parse.parse_qsl(url.query)))
        except urllib.error.HTTPError as refusal:
            code, content = failure(refusal.code, refusal.reason.replace(" ", ""), refusal.read().decode())
        body = json.dumps(content).encode()
        self.send_response(code)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)


tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
tls.load_cert_chain("metrics.crt", "metrics.key")
server = http.server.ThreadingHTTPServer(("127.0.0.1", PORT), Handler)
server.socket = tls.wrap_socket(server.socket, server_side=True, do_handshake_on_connect=False)
server.serve_forever()
