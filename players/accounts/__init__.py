"""Signing up and signing in: where this site differs from allauth."""
