// The syntax, globals and members that a script uses, and the CSS in its strings.
import { parse } from "acorn";
import { full } from "acorn-walk";
import { cssFeatures } from "./css.js";
import { isKnown, lacking, namesIn } from "./support.js";

const SELECTS = ["querySelector", "querySelectorAll", "matches", "closest"];
const INSTANCES = { navigator: "Navigator", document: "Document", window: "Window" };

// Types are not known here, so a member counts as old if any interface has had one of that name.
const MEMBERS = new Map();
for (const group of ["api", "javascript.builtins"]) {
  for (const owner of namesIn(group)) {
    for (const name of namesIn(`${group}.${owner}`)) {
      const [feature, rival] = [`${group}.${owner}.${name}`, MEMBERS.get(name)];
      if (!rival || lacking(feature).length < lacking(rival).length) MEMBERS.set(name, feature);
    }
  }
}

const globalEntry = (name) =>
  [`javascript.builtins.${name}`, `api.${name}`, `api.Window.${name}`].find(isKnown);

function memberEntry({ object, property: { name } }, isCalled) {
  const owner = INSTANCES[object.name] ?? object.name;
  const exact = [
    `javascript.builtins.${owner}.${name}`,
    `api.${owner}.${name}_static`,
    `api.${owner}.${name}`,
  ];
  // A plain property may well be the script's own, and reading a missing one throws nothing.
  return exact.find(isKnown) ?? (isCalled ? MEMBERS.get(name) : undefined);
}

function* featuresOf(node, declared) {
  switch (node.type) {
    case "Identifier":
      if (!declared.has(node.name)) yield globalEntry(node.name);
      break;
    case "MemberExpression":
      if (!node.computed) yield memberEntry(node, false);
      break;
    case "CallExpression": {
      const {
        callee,
        arguments: [first],
      } = node;
      const name = callee.property?.name ?? callee.name;
      if (callee.property && !callee.computed && !declared.has(name))
        yield memberEntry(callee, true);
      const context =
        name === "matchMedia" ? "mediaQueryList" : SELECTS.includes(name) && "selectorList";
      if (context && typeof first?.value === "string") {
        yield* cssFeatures(first.value, context).map(([, feature]) => feature);
      }
      break;
    }
    case "StaticBlock":
      yield "javascript.classes.static.initialization_blocks";
      break;
    case "Literal":
      if (/\(\?<[=!]/.test(node.regex?.pattern))
        yield "javascript.regular_expressions.lookbehind_assertion";
  }
}

export function jsFeatures(text) {
  // featuresOf knows the parts of ES2022 that came late. Anything later does not parse.
  const tree = parse(text, { ecmaVersion: 2022, sourceType: "module", locations: true });
  const declared = new Set();
  full(tree, (node, _state, type) => {
    if (type === "VariablePattern") declared.add(node.name);
    for (const { local } of node.specifiers ?? []) declared.add(local.name);
    if (node.key) declared.add(node.key.name);
  });
  const found = [];
  full(tree, (node) => {
    for (const feature of featuresOf(node, declared))
      if (feature) found.push([node.loc.start.line, feature]);
  });
  return found;
}
