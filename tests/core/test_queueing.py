from queue import SimpleQueue

from core.queueing import enqueue_soon, task

runs = SimpleQueue()
NAME = f"{__name__}.count_run"


@task
def count_run():
    runs.put("ran")


def test_close_commits_share_one_run_and_a_later_one_gets_its_own(
    settings, db, django_capture_on_commit_callbacks
):
    settings.TASK_GATHER_SECONDS = 0.2
    for _ in range(2):
        with django_capture_on_commit_callbacks(execute=True):
            for _ in range(20):
                enqueue_soon(NAME)
        assert runs.get(timeout=10) == "ran"
    assert runs.empty()
