"""Telling players by web push and e-mail; docs/notices.md describes the whole way."""
