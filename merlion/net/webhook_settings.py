"""This module reads a `[[webhook]]` section of the config."""

from typing import Literal
from urllib.parse import urlsplit

from attrs import field, frozen


@frozen(kw_only=True)
class WebhookSettings:
    """Holds a webhook's URL, the secret that signs its deliveries, and the events that it wants."""

    url: str = field(repr=False)
    secret: str = field(repr=False)
    events: tuple[Literal["game_started", "game_finished"], ...] = ("game_started", "game_finished")

    def __attrs_post_init__(self) -> None:
        try:
            parts = urlsplit(self.url)
            is_url = bool(parts.scheme in ("http", "https") and parts.hostname and parts.port != 0)
        except ValueError:
            is_url = False
        if not is_url:
            raise ValueError("'url' must start with http:// or https://, and name a host")
        # Imported late, since it is slow to load and most rooms have no webhook.
        from merlion.net.webhook_request import can_post_to

        if not can_post_to(self.url):
            raise ValueError(
                "'url' must have an IPv4 address or a valid host name, which has no underscore"
            )
        if not self.secret:
            raise ValueError("'secret' must not be empty, since it signs each delivery")
