"""The site's state and its requests, for Prometheus. Only a site with a token imports this."""

from collections.abc import Iterator, Mapping

from django.db import Error
from django.utils import timezone
from prometheus_client import CollectorRegistry, generate_latest
from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from games.models import Game
from players.models import Player
from wordsite.backups.lock import is_restoring
from wordsite.health import request_counts
from wordsite.health.findings import findings_in, worst
from wordsite.health.state import State, read_state


def exposition() -> bytes:
    registry = CollectorRegistry()
    registry.register(_Site())
    return generate_latest(registry)


class _Site(Collector):
    def collect(self) -> Iterator[Metric]:
        try:
            gauges = [] if is_restoring() else list(_gauges(read_state(timezone.now())))
        except Error:
            gauges = []
        yield _gauge("database_up", "1 if the database can be read", bool(gauges))
        yield from gauges
        yield from request_counts.counted()


def _gauges(state: State) -> Iterator[Metric]:
    yield _gauge("health", "0 if well, 1 with a warning, 2 with a fault", worst(findings_in(state)))
    yield _gauge("database_writable", "1 if the database takes writes", not state.trouble)
    yield _gauge("database_size_bytes", "The size of the database", state.database_size)
    yield _gauge("disk_free_bytes", "Free room on this machine's disk", state.disk.free)
    yield _gauge("disk_size_bytes", "The size of that disk", state.disk.total)
    backup = state.last_backup.timestamp() if state.last_backup else 0
    yield _gauge("last_backup_timestamp_seconds", "When the last backup began, or 0", backup)
    yield _gauge("puzzles_missing", "Languages that lack a puzzle", len(state.puzzle_missing_in))
    yield _gauge("players", "Accounts in use", Player.objects.people().count())
    yield _gauge("running_games", "Games that have not ended", Game.objects.running().count())

    up = {name: not pulse.stalled for name, pulse in state.workers.items()}
    yield _by("worker", "worker_up", "0 if it has finished nothing for five minutes", up)
    waiting = {queue.name: queue.waiting for queue in state.queues}
    yield _by("queue", "queue_waiting", "Pieces of work that are due", waiting)
    oldest = {it.name: it.oldest.total_seconds() if it.oldest else 0 for it in state.queues}
    yield _by("queue", "queue_oldest_seconds", "How long the oldest has waited, or 0", oldest)
    in_a_day = {str(channel): it.in_a_day for channel, it in state.unsent.items()}
    yield _by("channel", "send_failures_in_a_day", "Failed tries in 24 hours", in_a_day)
    in_a_row = {str(channel): it.in_a_row for channel, it in state.unsent.items()}
    yield _by("channel", "send_failures_in_a_row", "Failed tries since one went", in_a_row)


def _gauge(name: str, meaning: str, value: float) -> Metric:
    return GaugeMetricFamily(f"wordsite_{name}", meaning, float(value))


def _by(label: str, name: str, meaning: str, samples: Mapping[str, float]) -> Metric:
    family = GaugeMetricFamily(f"wordsite_{name}", meaning, labels=[label])
    for key, value in samples.items():
        family.add_metric([key], float(value))
    return family
