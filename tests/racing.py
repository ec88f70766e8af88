from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from django.db import connections

from core.refusals import Refused


def race(*calls):
    """Each call's result or `Refused`, all started together on connections of their own."""
    start = Barrier(len(calls))

    def run(call):
        try:
            connections["default"].ensure_connection()
            start.wait()
            return call()
        except Refused as refusal:
            return refusal
        finally:
            connections.close_all()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))
