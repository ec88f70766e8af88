// The features that a style sheet, a selector or a media query uses.
import { parse, walk } from "css-tree";
import { namesIn } from "./support.js";

const FAMILIES = [
  "",
  ".color",
  ".gradient",
  ".image",
  ".basic-shape",
  ".easing-function",
  ".transform-function",
];
const ENTRIES = new Map(
  FAMILIES.flatMap((family) =>
    namesIn(`css.types${family}`).map((name) => [name, `css.types${family}.${name}`]),
  ),
);

function unitEntry(unit) {
  if (unit.startsWith("cq")) return "container_query_length_units";
  const size = { d: "dynamic", l: "large", s: "small" }[unit.match(/^([dls])v/)?.[1]];
  return size ? `viewport_percentage_units_${size}` : unit;
}

function* featuresOf(node, { declaration, rule }) {
  const property = `css.properties.${declaration?.property}`;
  switch (node.type) {
    case "Atrule":
      yield `css.at-rules.${node.name}`;
      if (rule) yield "css.selectors.nesting";
      break;
    case "Rule":
      if (rule) yield "css.selectors.nesting";
      break;
    case "Feature":
      yield `css.at-rules.media.${node.name.replace(/^(min|max)-/, "")}`;
      break;
    case "FeatureRange":
      yield "css.at-rules.media.range_syntax";
      break;
    case "Condition":
      if (node.kind === "media" && node.children.some(({ name }) => ["or", "not"].includes(name))) {
        yield "css.at-rules.media.or_syntax";
      }
      break;
    case "PseudoClassSelector":
    case "PseudoElementSelector":
      yield `css.selectors.${node.name}`;
      if (node.children?.first?.selector) yield `css.selectors.${node.name}.of_syntax`;
      break;
    case "Declaration":
      yield `css.properties.${node.property}`;
      if (node.property === "content" && node.value.children.some(({ value }) => value === "/")) {
        yield "css.properties.content.alt_text";
      }
      break;
    case "Identifier":
      yield `${property}.${node.name}`;
      break;
    case "Function":
      yield ENTRIES.get(node.name) ?? `${property}.${node.name}`;
      if (node.children.first?.name === "from")
        yield `css.types.color.${node.name}.relative_syntax`;
      break;
    case "Dimension":
      yield `css.types.length.${unitEntry(node.unit)}`;
  }
}

/** `context` is css-tree's name for what the text is. */
export function cssFeatures(text, context = "stylesheet") {
  const found = [];
  const onParseError = (error) => {
    throw error;
  };
  walk(
    parse(text, { context, positions: true, parseCustomProperty: true, onParseError }),
    function (node) {
      for (const feature of featuresOf(node, this)) found.push([node.loc?.start.line, feature]);
    },
  );
  return found;
}
