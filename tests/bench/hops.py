"""A bastion beside `ssh -L`, and kubectl under `run` beside kubectl alone."""
import contextlib
import os
import pathlib
import subprocess
from collections.abc import Iterator

from copies import copy
from harness import CLI, Environment, compare, in_window, measure, ratio_row, shell

LAB = os.environ.get("PODHATCH_LAB", "")
PRIVATE = "private.lab.test"


def kubeconfig(name: str, cluster: str) -> Environment:
    pathlib.Path(name).write_text(f"current-context: c\ncontexts: [{{name: c, context: {{cluster: c, user: u}}}}]\n"
                                  f"clusters: [{{name: c, cluster: {{{cluster}, certificate-authority: {LAB}/ca.crt}}}}]\n"
                                  "users: [{name: u, user: {token: admin-token}}]\n")
    return {"KUBECONFIG": os.path.abspath(name)}


@contextlib.contextmanager
def both_ways() -> Iterator[tuple[Environment, Environment]]:
    """Yields the variables for Podhatch, which has a bastion's profile, and for kubectl, which has a running `ssh -L`."""
    shell(f"install -m 600 {LAB}/ssh/key key; echo \"[127.0.0.1]:2222 $(cat {LAB}/ssh/host.pub)\" >known")
    here = os.getcwd()
    pathlib.Path("ssh").write_text(f"HostName 127.0.0.1\nPort 2222\nUser ops\nIdentityFile {here}/key\nUserKnownHostsFile {here}/known\n")
    shell(f"{CLI} proxy add Bastion ssh://gate --ssh-config ssh; {CLI} proxy use Bastion --default")
    with subprocess.Popen(["ssh", "-F", "ssh", "-N", "-L", f"127.0.0.1:16443:{PRIVATE}:6443", "gate"]) as forward:
        try:
            shell("timeout 20 sh -c 'until ss -Hltn sport = :16443 | grep -q .; do sleep 0.1; done'")
            yield (kubeconfig("ours", f"server: 'https://{PRIVATE}:6443'"),
                   kubeconfig("theirs", f"server: 'https://127.0.0.1:16443', tls-server-name: {PRIVATE}"))
        finally:
            forward.kill()


def bastion_copy() -> None:
    shell("head -c 512M /dev/urandom >/tmp/large", "gnu")
    with both_ways() as (ours, theirs):
        def kubectl() -> float:
            runs = (copy("kubectl", "gnu:/tmp/large", "back", theirs, may_fail=True) for _ in range(10))
            return next(run.seconds for run in runs if run.succeeded)

        compare("512 MiB down through a bastion, with the login", 1.1, lambda: copy(CLI, "gnu:/tmp/large", "back", ours).seconds, kubectl, 5)
    shell("rm /tmp/large", "gnu")


def bastion_exec() -> None:
    with both_ways() as (ours, theirs):
        figures = in_window("hopsbench", "furtherExec", ours | {"PODHATCH_BENCH_PEER": theirs["KUBECONFIG"], "PODHATCH_BENCH_SSH": os.path.abspath("ssh")})
        ratio_row("A further exec through a bastion that is logged in", figures["ours"], figures["peer"], 0.8)


def lent_route() -> None:
    command = ("kubectl", "get", "pods")
    squid = kubeconfig("kubeconfig", "server: 'https://api.lab.test:6443'") | {"HTTPS_PROXY": "http://demo:demo@127.0.0.1:3128", "HOME": os.getcwd()}
    compare("`kubectl get pods` under `run`, through Squid", 1.5, lambda: measure(CLI, "run", "--", *command, environment=squid).seconds,
            lambda: measure(*command, environment=squid).seconds, 31)


BENCHMARKS = (bastion_copy, bastion_exec, lent_route)
