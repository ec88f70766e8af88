import pytest
from prometheus_client import values
from prometheus_client.parser import text_string_to_metric_families

from tests.games.tables import new_game
from tests.wordsite.test_troubles import failing
from wordsite.health import request_counts

TOKEN = "a token that is long enough"
BEARER = {"Authorization": f"Bearer {TOKEN}"}


@pytest.fixture
def metered(db, settings, tmp_path, monkeypatch):
    settings.METRICS_TOKEN = TOKEN
    monkeypatch.setattr(request_counts, "_folder", lambda: tmp_path / "metrics" / "1")
    monkeypatch.setattr(values, "ValueClass", values.ValueClass)
    monkeypatch.setenv("PROMETHEUS_MULTIPROC_DIR", "")
    request_counts._histogram.cache_clear()


def samples(text):
    return {
        (sample.name.removeprefix("wordsite_"), *sample.labels.values()): sample.value
        for family in text_string_to_metric_families(text)
        for sample in family.samples
    }


def test_without_a_token_there_are_no_metrics(db, client):
    for offered in ("", "Bearer ", f"Bearer {TOKEN}"):
        assert client.get("/metrics", headers={"Authorization": offered}).status_code == 404


def test_only_the_token_opens_them(metered, client):
    for offered in ("", "Bearer", "Bearer é", f"Bearer {TOKEN}x", f"Basic {TOKEN}", TOKEN):
        reply = client.get(f"/metrics?token={TOKEN}", headers={"Authorization": offered})
        assert (reply.status_code, reply.text) == (401, "")


def test_they_hold_the_state_and_requests_by_route(metered, client, client_for, alice, bob):
    for _ in range(2):
        client_for(alice).get(new_game(alice, bob).get_absolute_url())
    for path in ("/one", "/two", "/admin/three/", "/players/bob/", "/healthz", "/static/four"):
        client.get(path)

    found = samples(client.get("/metrics", headers=BEARER).text)
    counts = {key[1:]: n for key, n in found.items() if key[0] == "request_duration_seconds_count"}
    assert counts == {
        ("/wordfeud/<pk>/", "2xx"): 2,
        ("(no route)", "4xx"): 2,
        ("/admin/", "3xx"): 1,
        ("/players/<name>/", "3xx"): 1,
        ("/healthz", "2xx"): 1,
        ("/static/", "4xx"): 1,
    }
    assert (found["players",], found["running_games",], found["database_up",]) == (2, 2, 1)
    assert (found["worker_up", "slow"], found["health",]) == (0, 2)


def test_they_answer_without_the_database(metered, client):
    with failing("SELECT", "unable to open database file"):
        assert samples(client.get("/metrics", headers=BEARER).text) == {("database_up",): 0}


def test_pages_work_where_requests_cannot_be_counted(metered, client, tmp_path, caplog):
    (tmp_path / "metrics").write_text("in the way")
    assert client.get("/privacy/").status_code == 200
    assert client.get("/metrics", headers=BEARER).status_code == 200
    assert "counts no requests" in caplog.text
