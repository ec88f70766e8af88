from axe_playwright_python.base import AXE_SCRIPT

_WCAG_22_AA = {"type": "tag", "values": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]}
# The themes differ in their colours alone, and these are the rules that look at colour.
_COLOUR = {"type": "rule", "values": ["color-contrast", "link-in-text-block"]}
# Only the faults leave the browser: axe's whole report costs more to send than to make.
_FAULTS = """async (runOnly) => {
  const { violations } = await axe.run({ runOnly, resultTypes: ["violations"], preload: false });
  return violations.flatMap(({ id, nodes }) =>
    nodes.map(({ html, failureSummary }) => `${id}: ${html}\\n${failureSummary}`));
}"""
# Measured again in the widest font that a browser is likely to fall back on.
_OVERFLOW = """() => {
  const root = document.documentElement;
  const widths = [root.scrollWidth];
  root.style.setProperty("--font", "'DejaVu Sans', Verdana");
  widths.push(root.scrollWidth);
  root.style.removeProperty("--font");
  return Math.max(...widths) - root.clientWidth;
}"""


def audit(page):
    """Assert that the page passes axe in both themes and does not scroll sideways."""
    page.wait_for_load_state()
    if not page.evaluate("'axe' in window"):
        page.evaluate(f"() => {{ {AXE_SCRIPT}\n}}")
    for theme, rules in [("dark", _COLOUR), ("light", _WCAG_22_AA)]:
        page.emulate_media(color_scheme=theme, reduced_motion="reduce")
        faults = page.evaluate(_FAULTS, rules)
        assert not faults, "\n\n".join([f"{page.url}, {theme}:", *faults])
    overflow = page.evaluate(_OVERFLOW)
    assert overflow <= 0, f"{page.url} scrolls sideways by {overflow} pixels"
