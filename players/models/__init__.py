from players.models.friends import (
    Block,
    FriendGroup,
    FriendLink,
    FriendRequest,
    Friendship,
    Membership,
)
from players.models.live import Change, Presence
from players.models.notice import Notice, NoticeChoice, PushDevice, PushKey, PushOffer
from players.models.outage import Heartbeat, Outage
from players.models.photo import Photo
from players.models.player import FormerName, Player, ZoneChange
from players.models.signup_link import SignupLink
from players.models.token import Token
from players.models.vacation import Vacation

__all__ = [
    "Block",
    "Change",
    "FormerName",
    "FriendGroup",
    "FriendLink",
    "FriendRequest",
    "Friendship",
    "Heartbeat",
    "Membership",
    "Notice",
    "NoticeChoice",
    "Outage",
    "Photo",
    "Player",
    "Presence",
    "PushDevice",
    "PushKey",
    "PushOffer",
    "SignupLink",
    "Token",
    "Vacation",
    "ZoneChange",
]
