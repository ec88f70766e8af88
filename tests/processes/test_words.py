import httpx
import pytest

pytestmark = pytest.mark.processes


def test_a_list_loads_before_the_first_start_and_changes_with_no_restart(new_site, tmp_path):
    def is_valid(word):
        page = httpx.get(
            f"{new_site.url}/words/", params={"word": word}, timeout=30, trust_env=False
        )
        return "Report in Suomi" in page.text

    path = tmp_path / "sanat.txt"
    path.write_text("pöytä\ntalo\n", "utf-16")
    new_site.run("load_dictionary", "fi", str(path), "--tiles", "fi", "--name", "Suomi")
    new_site.start()
    assert (is_valid("pöytä"), is_valid("yö")) == (True, False)
    change = "adopt(prepare_change('fi', add={'YÖ'}, remove={'PÖYTÄ'}))"
    new_site.python(f"from words.services.revising import adopt, prepare_change; {change}")
    assert (is_valid("pöytä"), is_valid("yö")) == (False, True)
