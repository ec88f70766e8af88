"""Tells open pages when to fetch again; docs/notices.md describes the whole way."""
