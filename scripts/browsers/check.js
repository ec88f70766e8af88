// Lists what the oldest browsers lack, and fails if there is any: node scripts/browsers/check.js PATH...
import { readdirSync, readFileSync, statSync } from "node:fs";
import { extname, join } from "node:path";
import { cssFeatures } from "./css.js";
import { isHarmless } from "./harmless.js";
import { htmlFeatures } from "./html.js";
import { jsFeatures } from "./js.js";
import { lacking } from "./support.js";

// Each yields [line, feature], where a feature is a path in MDN's data.
const READERS = { ".css": cssFeatures, ".html": htmlFeatures, ".js": jsFeatures };

const filesIn = (path) =>
  statSync(path).isDirectory()
    ? readdirSync(path).flatMap((name) => filesIn(join(path, name)))
    : [path];

const withoutTemplateTags = (text) =>
  text.replace(/\{%.*?%\}|\{#.*?#\}/g, " ").replace(/\{\{ .*? \}\}/g, "0");

const faults = new Set();
for (const file of process.argv.slice(2).flatMap(filesIn)) {
  const read = READERS[extname(file)];
  if (!read) continue;
  const text = readFileSync(file, "utf8");
  try {
    for (const [line, feature] of read(
      file.includes("templates") ? withoutTemplateTags(text) : text,
    )) {
      const browsers = lacking(feature);
      if (browsers.length && !isHarmless(feature, file)) {
        faults.add(`${file}:${line}: ${feature} is not in ${browsers.join(", ")}`);
      }
    }
  } catch (error) {
    if (error.name !== "SyntaxError") throw error;
    faults.add(`${file}: broken, or newer than the oldest browsers: ${error.message}`);
  }
}
for (const fault of faults) console.log(fault);
process.exitCode = faults.size ? 1 : 0;
