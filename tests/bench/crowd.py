"""Many pods: creating them in the lab, changing them, and serving a recording of their table."""
import contextlib
import http.client
import http.server
import json
import os
import random
import ssl
import threading
import time
import urllib.parse
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

PER_NAMESPACE = 500


class Api:
    def __init__(self) -> None:
        trust = ssl.create_default_context(cafile=os.environ["PODHATCH_LAB"] + "/ca.crt")
        self.connection = http.client.HTTPSConnection("127.0.0.1", 6443, context=trust)

    def call(self, method: str, path: str, body: object = None, accept: str = "application/json") -> bytes:
        kind = "application/merge-patch+json" if method == "PATCH" else "application/json"
        self.connection.request(method, path, json.dumps(body) if body else None,
                                {"Authorization": "Bearer admin-token", "Content-Type": kind, "Accept": accept})
        reply = self.connection.getresponse()
        text = reply.read()
        if reply.status not in (200, 201, 409):
            raise RuntimeError(text)
        return text


def name_of(number: int) -> str:
    return f"service-{number // 20}-{number:06}"


def create_pods(namespace: str, numbers: range) -> None:
    """They are realistic in size, and no node takes them."""
    api = Api()
    api.call("POST", "/api/v1/namespaces", {"metadata": {"name": namespace}})
    for number in numbers:
        app = f"service-{number // 20}"
        container = {"name": "main", "image": f"lab.test/{app}:1.{number % 7}", "ports": [{"containerPort": 8080}],
                     "env": [{"name": f"SETTING_{i}", "value": f"value-{number}-{i}"} for i in range(10)],
                     "resources": {"requests": {"cpu": "100m", "memory": "128Mi"}},
                     "readinessProbe": {"httpGet": {"path": "/healthz", "port": 8080}}}
        api.call("POST", f"/api/v1/namespaces/{namespace}/pods",
                 {"metadata": {"name": name_of(number), "labels": {"app": app, "tier": "backend"}},
                  "spec": {"schedulerName": "none", "containers": [container]}})


def fill(count: int) -> None:
    if json.loads(Api().call("GET", "/api/v1/pods?limit=1"))["metadata"].get("remainingItemCount", 0) < count:
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(lambda first: create_pods(f"team-{first // PER_NAMESPACE}", range(first, first + PER_NAMESPACE)),
                          range(0, count, PER_NAMESPACE)))


def status_of(number: int, trouble: str | None) -> dict[str, object]:
    """What a kubelet or the scheduler would report of a pod that has this trouble, or none."""
    then = "2020-01-01T00:00:00Z"
    status: dict[str, object] = {"reason": None, "message": None, "phase": "Pending"}
    if trouble == "Unschedulable":
        return status | {"conditions": [{"type": "PodScheduled", "status": "False", "reason": trouble, "lastTransitionTime": then,
                                         "message": "0/90 nodes are available: 90 Insufficient memory."}]}
    image = f"lab.test/service-{number // 20}"
    container: dict[str, object] = {
        "name": "main", "image": f"{image}:1.{number % 7}", "imageID": f"{image}@sha256:{number // 20:064x}",
        "containerID": f"containerd://{random.randbytes(32).hex()}", "ready": not trouble, "started": not trouble, "restartCount": 0,
        "state": {"waiting": {"reason": trouble}} if trouble else {"running": {"startedAt": then}}}
    if trouble == "CrashLoopBackOff":
        container |= {"restartCount": 7, "lastState": {"terminated": {"exitCode": 1, "startedAt": then, "finishedAt": then}}}
    conditions = [{"type": kind, "status": str(not trouble or "Ready" not in kind), "lastTransitionTime": then}
                  for kind in ("Initialized", "Ready", "ContainersReady", "PodScheduled")]
    return status | {"phase": "Running", "startTime": then, "hostIP": "10.0.0.1", "podIP": f"10.1.{number // 250}.{number % 250 + 1}",
                     "conditions": conditions, "containerStatuses": [container]}


def bring_to_life(count: int, problems: int) -> None:
    """Makes the pods look as if they ran, but for those with a problem, and puts a Service before each twenty."""
    troubles = ("Unschedulable", "CrashLoopBackOff", "ImagePullBackOff")

    def enliven(first: int) -> None:
        api, namespace = Api(), f"/api/v1/namespaces/team-{first // PER_NAMESPACE}"
        for number in range(first, first + PER_NAMESPACE):
            place, rest = divmod(number, count // problems)
            api.call("PATCH", f"{namespace}/pods/{name_of(number)}/status",
                     {"status": status_of(number, None if rest else troubles[place % len(troubles)])})
            if number % 20 == 0:
                app = f"service-{number // 20}"
                api.call("POST", f"{namespace}/services", {"metadata": {"name": app}, "spec": {
                    "clusterIP": "None", "selector": {"app": app}, "ports": [{"port": 8080}]}})

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(enliven, range(0, count, PER_NAMESPACE)))


@contextlib.contextmanager
def changing(count: int, per_second: int) -> Iterator[list[float]]:
    """Gives random pods a new status. Yields the times of the changes made."""
    times: list[float] = []
    stop = threading.Event()
    threads = 4

    def change() -> None:
        api, due = Api(), time.monotonic()
        while not stop.wait(max(due - time.monotonic(), 0)):
            due += threads / per_second
            number = random.randrange(count)
            api.call("PATCH", f"/api/v1/namespaces/team-{number // PER_NAMESPACE}/pods/{name_of(number)}/status",
                     {"status": {"reason": random.choice(("Running", "Pending", "Error", "CrashLoopBackOff")), "message": str(due)}})
            times.append(time.monotonic())

    with ThreadPoolExecutor(threads) as pool:
        running = [pool.submit(change) for _ in range(threads)]
        try:
            yield times
        finally:
            stop.set()
        for each in running:
            each.result()


@contextlib.contextmanager
def recording(rows: int) -> Iterator[str]:
    """Serves one real page of the table over and over, under new names. Yields a kubeconfig for it."""
    create_pods("team-0", range(PER_NAMESPACE))
    table = json.loads(Api().call("GET", "/api/v1/namespaces/team-0/pods", accept="application/json;as=Table;v=v1;g=meta.k8s.io"))
    table["metadata"]["continue"] = "@NEXT@"
    for row in table["rows"]:
        row["object"]["metadata"] |= {"namespace": "team-@PAGE@", "uid": row["object"]["metadata"]["uid"] + "@PAGE@"}
    recorded = json.dumps(table).encode()

    class Handler(http.server.BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"

        def do_GET(self) -> None:
            url = urllib.parse.urlsplit(self.path)
            query = dict(urllib.parse.parse_qsl(url.query))
            page = int(query.get("continue", 0))
            following = str(page + 1) if (page + 1) * PER_NAMESPACE < rows else ""
            self.send_response(200 if url.path == "/api/v1/pods" else 403)
            body = b""
            if url.path == "/api/v1/pods" and "watch" not in query:
                body = recorded.replace(b"@PAGE@", b"%d" % page).replace(b"@NEXT@", following.encode())
            if "watch" not in query:
                self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            if body:
                self.wfile.write(body)

        def log_message(self, format: str, *args: object) -> None:
            pass

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        with open("recording", "w") as config:
            json.dump({"current-context": "a", "contexts": [{"name": "a", "context": {"cluster": "a"}}],
                       "clusters": [{"name": "a", "cluster": {"server": f"http://127.0.0.1:{server.server_port}"}}]}, config)
        yield os.path.abspath("recording")
        server.shutdown()
