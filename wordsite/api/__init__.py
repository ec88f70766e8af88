"""Joins the apps' parts of the API. docs/programmers/api.md describes it."""
