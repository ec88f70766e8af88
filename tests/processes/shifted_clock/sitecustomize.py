"""With this folder on PYTHONPATH, every Python process lives CLOCK_SHIFT seconds from now."""

import os
import time

import time_machine

time_machine.travel(time.time() + float(os.environ["CLOCK_SHIFT"]), tick=True).start()
