"""Kubeconfigs, and how a request made with each must arrive.

test_kubeconfigs.py holds Runcue to this table, and e2e/test_kubeconfigs.py holds kubectl to it.
"""

import json
from dataclasses import dataclass, field

import yaml

from tests.kube.local_servers import LOCAL_BUT_NOT_LOOPBACK, PROXIED_HOST, b64, exec_credential, plugin


@dataclass
class Call:
    variables: dict = field(default_factory=dict)
    options: dict = field(default_factory=dict)


@dataclass
class Refused:
    """No request arrives, and Runcue's message matches."""

    message: str


DEV = {"server": "dev", "authorization": "Bearer dev"}
PROD = {"server": "prod", "authorization": "Bearer prod"}
NAMED = {"server": "named", "authorization": "Bearer named"}
NO_AUTHORITY = {"certificate-authority-data": None}


def listed(*paths, **options):
    return Call({"KUBECONFIG": ":".join(paths)}, options)


def merged(s, *configs, **options):
    return listed(*(s.save(config, f"{n}/config") for n, config in enumerate(configs)), **options)


def one(s, name="dev", variables=None, **parts):
    return Call({"KUBECONFIG": s.save(s.config(name, **parts)), **(variables or {})})


def only(config, *keys):
    return {key: config[key] for key in keys}


def typed(s, change):
    return listed(s.write("config", change(yaml.safe_dump(s.config()))))


def after(_, call):
    """For a case that first writes a file."""
    return call


def through(s, host=PROXIED_HOST, **variables):
    return one(s, variables=variables, cluster={"server": s.url("dev", host)})


def proxy_url(s, url, name="dev", variables=None, **cluster):
    return one(s, name, variables, cluster={"server": s.url(name, PROXIED_HOST), "proxy-url": url, **cluster})


def certificate_data(s):
    certificate, key = s.client_certificate("ada")
    return {"client-certificate-data": b64(certificate), "client-key-data": b64(key)}


def certificate_files(s):
    for name, content in zip(("ada.crt", "ada.key"), s.client_certificate("ada"), strict=True):
        s.write(f"kube/{name}", content)
    return one(s, user={"client-certificate": "ada.crt", "client-key": "./ada.key"})


def printing(s, **status):
    return plugin(f"cat {s.write('credential', exec_credential(**status))}")


def plugin_certificate(s):
    certificate, key = s.client_certificate("ada")
    return one(s, user=printing(s, clientCertificateData=certificate.decode(), clientKeyData=key.decode()))


def plugin_beside_the_kubeconfig(s):
    s.write("kube/bin/login", f"#!/bin/sh\necho '{exec_credential(token='dev')}'")
    return one(s, user=plugin("", command="./bin/login", args=None, env=None))


def plugin_that_needs(s, text, **settings):
    script = f"""echo "$KUBERNETES_EXEC_INFO $WHO" | tr -d ' ' | grep -qF '{text}' && """
    extension = {"name": "client.authentication.k8s.io/exec", "extension": {"audience": "us"}}
    user = plugin(f"{script} echo '{exec_credential(token='dev')}'", **settings)
    return one(s, variables={"WHO": "nobody"}, user=user, cluster={"extensions": [extension]})


def secret_in_form(s):
    s.secret_in_form = True
    return one(s, user=s.oidc_user(-60))


def twice_the_same_user(s):
    config = s.config()
    return merged(s, config | {"users": [*config["users"], {"name": "dev", "user": {"token": "other"}}]})


FILES = {
    "the default file": (lambda s: after(s.save(s.config(), ".kube/config"), Call()), DEV),
    "an empty KUBECONFIG": (lambda s: after(s.save(s.config(), ".kube/config"), listed()), DEV),
    "dev:prod": (lambda s: merged(s, s.config(), s.config("prod")), DEV),
    "dev:prod with --context": (lambda s: merged(s, s.config(), s.config("prod"), context="prod"), PROD),
    "the same names in two files": (
        lambda s: merged(s, s.config(entry="default"), s.config("prod", entry="default")),
        DEV,
    ),
    "entries are not mixed": (
        lambda s: merged(s, s.config(), s.config(context={"namespace": "x"}, user={"token": "b", "as": "c"})),
        DEV,
    ),
    "a file that only picks the context": (
        lambda s: merged(s, {"current-context": "prod"}, s.config(), s.config("prod")),
        PROD,
    ),
    "an empty current-context": (
        lambda s: merged(s, s.config() | {"current-context": ""}, s.config("prod")),
        PROD,
    ),
    "a user in a file of its own": (
        lambda s: merged(s, s.config() | {"users": None}, only(s.config(), "users")),
        DEV,
    ),
    "missing and empty files in the list": (
        lambda s: listed("", f"{s.folder}/none", s.write("empty", ""), s.save(s.config())),
        DEV,
    ),
    "--kubeconfig replaces the list": (
        lambda s: merged(s, s.config(), kubeconfig=s.save(s.config("prod"), "with:colon")),
        PROD,
    ),
    "a missing --kubeconfig": (
        lambda s: merged(s, s.config(), kubeconfig=f"{s.folder}/none"),
        Refused("none does not exist"),
    ),
    "an unknown --context": (lambda s: merged(s, s.config(), context="qa"), Refused('no context named "qa"')),
    "a broken second file": (
        lambda s: listed(s.save(s.config()), s.write("broken", "users: [")),
        Refused("kubeconfig .*broken: "),
    ),
    "a user named twice": (twice_the_same_user, Refused('more than one user named "dev"')),
    "the context's namespace": (lambda s: one(s, context={"namespace": "data"}), DEV | {"namespace": "data"}),
    "a name like a date": (
        lambda s: typed(s, lambda text: text.replace(": dev", ": 2026-01-31")),
        DEV | {"authorization": "Bearer 2026-01-31"},
    ),
    "CRLF and a byte-order mark": (lambda s: typed(s, lambda t: "\ufeff" + t.replace("\n", "\r\n")), DEV),
    "UTF-16, as PowerShell saves it": (lambda s: typed(s, lambda text: text.encode("utf-16")), DEV),
    "JSON with tabs": (lambda s: listed(s.write("config", json.dumps(s.config(), indent="\t"))), DEV),
}

SERVERS = {
    "a path after the host": (
        lambda s: one(s, cluster={"server": s.url("dev") + "/k8s/clusters/c-1/"}),
        DEV | {"prefix": "/k8s/clusters/c-1"},
    ),
    "no token over plain HTTP": (lambda s: one(s, "plain"), {"server": "plain"}),
    "an authority beside the kubeconfig": (
        lambda s: after(
            s.write("kube/ca.crt", "# Zürich\n".encode() + s.authority.cert_pem.bytes()),
            one(s, cluster={"certificate-authority": "ca.crt", **NO_AUTHORITY}),
        ),
        DEV,
    ),
    "the system's authorities": (
        lambda s: one(
            s, variables={"SSL_CERT_FILE": s.write("ca", s.authority.cert_pem.bytes())}, cluster=NO_AUTHORITY
        ),
        DEV,
    ),
    "another authority": (lambda s: one(s, "stranger"), Refused("certificate verify failed")),
    "another name": (lambda s: one(s, "named"), Refused("certificate verify failed")),
    "tls-server-name": (lambda s: one(s, "named", cluster={"tls-server-name": "api.internal"}), NAMED),
    "insecure-skip-tls-verify": (
        lambda s: one(s, "named", cluster={"insecure-skip-tls-verify": True, **NO_AUTHORITY}),
        NAMED,
    ),
    "insecure, yet with an authority": (
        lambda s: one(s, cluster={"insecure-skip-tls-verify": True}),
        Refused("insecure-skip-tls-verify and certificate-authority-data can't both be set"),
    ),
}

USERS = {
    "tokenFile": (lambda s: after(s.write("kube/t", "dev\n"), one(s, user={"tokenFile": "t"})), DEV),
    "tokenFile and token": (
        lambda s: after(s.write("kube/t", "dev\n"), one(s, user={"tokenFile": "t", "token": "inline"})),
        DEV,
    ),
    "a missing tokenFile": (lambda s: one(s, user={"tokenFile": "t"}), Refused("No such file.*kube/t")),
    "a password": (
        lambda s: one(s, user={"username": "me", "password": "pw"}),
        DEV | {"authorization": "Basic " + b64(b"me:pw")},
    ),
    "a password and a token": (
        lambda s: one(s, user={"username": "me", "password": "pw", "token": "dev"}),
        Refused("token and username can't both be set"),
    ),
    "a certificate": (lambda s: one(s, user=certificate_data(s)), {"server": "dev", "certificate": "ada"}),
    "a certificate in files": (certificate_files, {"server": "dev", "certificate": "ada"}),
    "a certificate without its key": (
        lambda s: one(s, user=only(certificate_data(s), "client-certificate-data")),
        Refused("a certificate or key is not valid"),
    ),
    "as": (
        lambda s: one(
            s,
            user={
                "token": "dev",
                "as": "viewer",
                "as-uid": "7",
                "as-groups": ["a", "b"],
                "as-user-extra": {"example.com/scopes": ["r", "w"]},
            },
        ),
        DEV
        | {
            "as": [
                *(f"extra-example.com%2fscopes={scope}" for scope in "rw"),
                *("group=a", "group=b", "uid=7", "user=viewer"),
            ]
        },
    ),
    "as-groups without as": (
        lambda s: one(s, user={"token": "dev", "as-groups": ["a"]}),
        Refused("need a user in as"),
    ),
    "a default login in .netrc": (
        lambda s: after(s.write(".netrc", "default login me password pw\n"), one(s)),
        DEV,
    ),
}

PLUGINS = {
    "a plug-in's token": (lambda s: one(s, user=printing(s, token="dev")), DEV),
    "a plug-in's certificate": (plugin_certificate, {"server": "dev", "certificate": "ada"}),
    "a plug-in beside the kubeconfig": (plugin_beside_the_kubeconfig, DEV),
    "a plug-in's env": (lambda s: plugin_that_needs(s, "ada", env=[{"name": "WHO", "value": "ada"}]), DEV),
    "a plug-in without a terminal": (
        lambda s: plugin_that_needs(s, '"spec":{"interactive":false}', interactiveMode="IfAvailable"),
        DEV,
    ),
    "provideClusterInfo": (
        lambda s: plugin_that_needs(s, '"config":{"audience":"us"}', provideClusterInfo=True),
        DEV,
    ),
    "a token beside a plug-in": (lambda s: one(s, user={"token": "dev", **plugin("exit 1")}), DEV),
    "a plug-in that fails": (lambda s: one(s, user=plugin("exit 3")), Refused("exit code 3.*log in again")),
    "a plug-in that gives nothing": (lambda s: one(s, user=printing(s)), Refused("did not print")),
    "a plug-in that is not installed": (
        lambda s: one(s, user=plugin("", command="no-such-login", installHint="Install\nit first.")),
        Refused("no-such-login: No such file or directory. Install it first."),
    ),
    "a valid ID token": (lambda s: one(s, user=s.oidc_user(3600)), DEV | {"authorization": "ID token first"}),
    "an expired ID token": (
        lambda s: one(s, user=s.oidc_user(-60)),
        DEV | {"authorization": "ID token renewed"},
    ),
    "a provider that wants the secret in the form": (
        secret_in_form,
        DEV | {"authorization": "ID token renewed"},
    ),
    "a provider with an untrusted certificate": (
        lambda s: one(s, user=s.oidc_user(-60, "stranger")),
        Refused("Can't renew the id-token.*certificate verify failed"),
    ),
    "a spent refresh token": (
        lambda s: one(s, user=s.oidc_user(-60, **{"refresh-token": "spent"})),
        Refused("invalid_grant"),
    ),
}

PROXIES = {
    "HTTPS_PROXY": (lambda s: through(s, HTTPS_PROXY=s.url("http")), DEV | {"proxy": "http"}),
    "https_proxy without a scheme": (
        lambda s: through(s, https_proxy=s.url("http").removeprefix("http://")),
        DEV | {"proxy": "http"},
    ),
    "upper case comes first": (
        lambda s: through(s, HTTPS_PROXY=s.url("socks5"), https_proxy=s.url("http")),
        DEV | {"proxy": "socks5"},
    ),
    "other proxy variables": (
        lambda s: through(s, LOCAL_BUT_NOT_LOOPBACK, HTTP_PROXY=s.url("http"), ALL_PROXY=s.url("http")),
        DEV,
    ),
    "no proxy for loopback": (lambda s: through(s, "127.0.0.1", HTTPS_PROXY=s.url("http")), DEV),
    "a CIDR in NO_PROXY": (
        lambda s: through(s, LOCAL_BUT_NOT_LOOPBACK, HTTPS_PROXY=s.url("http"), NO_PROXY="a.test, 0.0.0.0/8"),
        DEV,
    ),
    "another CIDR in NO_PROXY": (
        lambda s: through(s, LOCAL_BUT_NOT_LOOPBACK, HTTPS_PROXY=s.url("http"), NO_PROXY="10.0.0.0/8"),
        DEV | {"proxy": "http"},
    ),
    "proxy-url overrides the variables": (
        lambda s: proxy_url(
            s,
            s.url("http", "me:p%40ss@127.0.0.1"),
            variables={"HTTPS_PROXY": s.url("socks5"), "NO_PROXY": "*"},
        ),
        DEV | {"proxy": "http as me"},
    ),
    "socks5": (lambda s: proxy_url(s, s.url("socks5")), DEV | {"proxy": "socks5"}),
    "socks5 and tls-server-name": (
        lambda s: proxy_url(s, s.url("socks5"), "named", **{"tls-server-name": "api.internal"}),
        NAMED | {"proxy": "socks5"},
    ),
    "an unknown kind of proxy": (
        lambda s: proxy_url(s, s.url("http").replace("http", "ftp")),
        Refused("must start with http://"),
    ),
}

CASES = FILES | SERVERS | USERS | PLUGINS | PROXIES
