"""With this folder on PYTHONPATH, a worker hangs in a bot's turn and in a review's third turn.

It has by then taken the task from the queue, and leaves a file named after it in STALLED.
"""

import os
from pathlib import Path
from threading import Event

from celery import signals


@signals.task_prerun.connect
def stall(task, args, **kwargs):
    name = task.name.removeprefix("games.tasks.")
    if name == "move_bot" or (name == "review_turn" and args[1] == 2):
        (Path(os.environ["STALLED"]) / name).touch()
        Event().wait()
