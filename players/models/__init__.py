from players.models.change import Change
from players.models.friends import (
    Block,
    FriendGroup,
    FriendLink,
    FriendRequest,
    Friendship,
    Membership,
)
from players.models.notice import Notice, NoticeChoice, PushDevice, PushKey
from players.models.outage import Heartbeat, Outage
from players.models.player import Player, ZoneChange
from players.models.signup_link import SignupLink

__all__ = [
    "Block",
    "Change",
    "FriendGroup",
    "FriendLink",
    "FriendRequest",
    "Friendship",
    "Heartbeat",
    "Membership",
    "Notice",
    "NoticeChoice",
    "Outage",
    "Player",
    "PushDevice",
    "PushKey",
    "SignupLink",
    "ZoneChange",
]
