"""This module serves `/healthz` and `/metrics`. Neither names a player or a home game."""

from collections import Counter
from collections.abc import Iterator
from http import HTTPStatus
from typing import Any

from prometheus_client import CollectorRegistry, Histogram, ProcessCollector
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.exposition import generate_latest
from prometheus_client.registry import Collector
from twisted.web.resource import Resource

from merlion.lobby.lobby import Lobby
from merlion.protocol.events import ActionTaken, Event, HandFinished, HandVoided
from merlion.web.responses import send_json

_LAG_PROBE_SECONDS = 0.1
_LAG_BUCKETS = (0.001, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10)
_COUNTED: dict[type[Event], tuple[str, str]] = {
    HandFinished: ("merlion_hands", "Hands finished"),
    HandVoided: ("merlion_hands_voided", "Hands voided"),
    ActionTaken: ("merlion_actions", "Actions taken"),
}


class Health(Resource):
    """Answers 200 while the room is healthy, and otherwise 503 with the cause."""

    isLeaf = True

    def __init__(self, lobby: Lobby) -> None:
        super().__init__()
        self._lobby = lobby

    def render_GET(self, request: Any) -> bytes:
        if problem := self._lobby.trouble:
            request.setResponseCode(HTTPStatus.SERVICE_UNAVAILABLE)
        return send_json(request, {"status": problem or "ok"})


class Metrics(Resource):
    """Serves Prometheus metrics, from the reactor's thread, where the lobby may be read."""

    isLeaf = True

    def __init__(self, lobby: Lobby) -> None:
        super().__init__()
        self._clock = lobby.clock
        self._registry = CollectorRegistry()
        self._registry.register(_RoomCollector(lobby))
        ProcessCollector(registry=self._registry)
        self._lag = Histogram(
            "merlion_reactor_lag_seconds",
            "How late a timer fires, sampled ten times a second",
            buckets=_LAG_BUCKETS,
            registry=self._registry,
        )

    def measure_lag(self, due: float | None = None) -> None:
        """Record how late this call is, and repeat for as long as the reactor runs."""
        now = self._clock.seconds()
        if due is not None:
            self._lag.observe(max(0, now - due))
        self._clock.callLater(_LAG_PROBE_SECONDS, self.measure_lag, now + _LAG_PROBE_SECONDS)

    def render_GET(self, request: Any) -> bytes:
        request.setHeader("Content-Type", "text/plain; version=0.0.4; charset=utf-8")
        return generate_latest(self._registry)


class _RoomCollector(Collector):
    """Reads the room's gauges and counters from the lobby at each scrape."""

    def __init__(self, lobby: Lobby) -> None:
        self._lobby = lobby

    def collect(self) -> Iterator[Metric]:
        lobby, router = self._lobby, self._lobby.event_router
        for name, meaning, value in (
            ("connections", "Open connections", len(lobby.connections.sessions)),
            ("players", "Players signed in", len(router.sessions)),
            ("hands_in_play", "Hands in play", len(router.tables_in_play)),
            ("storage_failing", "1 while the database fails", lobby.trouble == "storage"),
        ):
            yield GaugeMetricFamily(f"merlion_{name}", meaning, value=value)
        for event, (name, meaning) in _COUNTED.items():
            yield CounterMetricFamily(name, meaning, value=router.published[event])
        runs = GaugeMetricFamily("merlion_runs", "Listed runs", labels=["kind", "state"])
        counts = Counter((row.kind, row.state) for row in lobby.games.listing().games)
        for labels, count in counts.items():
            runs.add_metric(labels, count)
        yield runs
