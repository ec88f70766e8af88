from players.admin import pages

__all__ = ["pages"]
