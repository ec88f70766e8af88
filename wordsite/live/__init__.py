"""Tells open pages when to fetch again; docs/contributors/notices.md describes the whole way."""
