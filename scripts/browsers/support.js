// What MDN's data says of the oldest browsers in package.json's browserslist.
import { createRequire } from "node:module";
import browserslist from "browserslist";

const mdn = createRequire(import.meta.url)("@mdn/browser-compat-data");
const MDN_NAMES = { ios_saf: "safari_ios", and_chr: "chrome_android", and_ff: "firefox_android" };

const compare = (a, b) =>
  a.replace("≤", "").localeCompare(b.replace("≤", ""), "en", { numeric: true });

// browserslist gives each browser's newest version first, so the oldest is the one that stays.
const OLDEST = new Map(
  browserslist().map((entry) => {
    const [name, version] = entry.split(/[ -]/);
    return [MDN_NAMES[name] ?? name, version];
  }),
);

const find = (feature) =>
  feature
    .split(".")
    .reduce((node, key) => (node && Object.hasOwn(node, key) ? node[key] : undefined), mdn);

export const isKnown = (feature) => Boolean(find(feature)?.__compat);

/** The names directly below a path. */
export const namesIn = (path) => Object.keys(find(path)).filter((name) => name !== "__compat");

const covers = (range, version) =>
  !(range.prefix || range.alternative_name || range.flags) &&
  /\d/.test(range.version_added) &&
  compare(range.version_added, version) <= 0 &&
  !(range.version_removed && compare(range.version_removed, version) <= 0);

/** The oldest browsers that lack a feature. None, for a name that MDN does not list. */
export function lacking(feature) {
  const support = find(feature)?.__compat?.support;
  if (!support) return [];
  return [...OLDEST]
    .filter(([name, version]) => ![support[name]].flat().some((range) => covers(range, version)))
    .map(([name, version]) => `${mdn.browsers[name].name} ${version}`);
}
