from players.models.outage import Heartbeat, Outage
from players.models.player import Player, ZoneChange

__all__ = ["Heartbeat", "Outage", "Player", "ZoneChange"]
