"""Move generation, bots and analysis: no database, clock or hidden randomness.

This package imports nothing here, because most of its modules load numba and its 100 MB.
`choices`, `ladder`, `levels`, `position`, `search` and `vocabulary` do not.
"""
