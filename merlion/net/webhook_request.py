"""This module posts to a webhook's URL, and checks beforehand that it can be posted to."""

from base64 import b64encode
from typing import Any
from urllib.parse import unquote_to_bytes, urlsplit

from treq.client import HTTPClient
from twisted.internet.defer import Deferred, maybeDeferred
from twisted.internet.interfaces import IHostnameResolver, IReactorPluggableNameResolver
from twisted.internet.task import Clock
from twisted.python.failure import Failure
from twisted.web.client import Agent
from twisted.web.http_headers import Headers
from zope.interface import directlyProvides


def post(client: HTTPClient, url: str, body: bytes, headers: Headers, clock: Any) -> Deferred[Any]:
    """Post the body. Credentials in the URL, which Twisted would take for a host, go as Basic."""
    parts = urlsplit(url)
    credentials, _, host = parts.netloc.rpartition("@")
    if credentials:
        user, _, password = credentials.partition(":")
        basic = b64encode(unquote_to_bytes(f"{user}:{password}"))
        headers.setRawHeaders(b"Authorization", [b"Basic " + basic])
    return client.post(
        parts._replace(netloc=host).geturl(),
        data=body,
        headers=headers,
        allow_redirects=False,
        unbuffered=True,
        reactor=clock,
    )


def can_post_to(url: str) -> bool:
    """Return whether a request gets as far as looking up its host. Nothing is looked up or sent."""
    reactor = _OfflineReactor()
    failures: list[Failure] = []
    client = HTTPClient(Agent(reactor))
    # Twisted checks a host in the same way for TLS, but would install the real reactor to do it.
    plain = urlsplit(url)._replace(scheme="http").geturl()
    maybeDeferred(post, client, plain, b"", Headers(), reactor).addErrback(failures.append)
    return not failures


class _OfflineReactor(Clock):
    """Stands in for a reactor and its resolver, and never answers."""

    def __init__(self) -> None:
        super().__init__()
        self.nameResolver = self
        directlyProvides(self, IReactorPluggableNameResolver, IHostnameResolver)

    def resolveHostName(self, *query: object, **options: object) -> None:
        """Leave the request waiting."""
