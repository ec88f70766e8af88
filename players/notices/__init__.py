"""Telling players by web push and e-mail; docs/contributors/notices.md describes the whole way."""
