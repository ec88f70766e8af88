from axe_playwright_python.sync_playwright import Axe

_WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]


def audit(page):
    """Assert that the page passes axe in both themes and does not scroll sideways."""
    for theme in ("dark", "light"):
        page.emulate_media(color_scheme=theme, reduced_motion="reduce")
        results = Axe().run(page, options={"runOnly": _WCAG_22_AA, "resultTypes": ["violations"]})
        assert not results.violations_count, f"{page.url}, {theme}:\n{results.generate_report()}"
    overflow = page.evaluate("document.documentElement.scrollWidth - innerWidth")
    assert overflow <= 0, f"{page.url} scrolls sideways by {overflow} pixels"
