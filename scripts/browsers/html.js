// The elements and attributes that a page uses.
import { Parser } from "htmlparser2";

export function htmlFeatures(text) {
  const found = [];
  const parser = new Parser({
    onopentag(tag, attributes) {
      const line = text.slice(0, parser.startIndex).split("\n").length;
      const element = `html.elements.${tag}`;
      const features = Object.entries(attributes).flatMap(([name, value]) => [
        `html.global_attributes.${name}`,
        `${element}.${name}`,
        `${element}.${name}.${value}`,
        `${element}.${name}_${value}`,
      ]);
      for (const feature of [element, ...features]) found.push([line, feature]);
    },
  });
  parser.end(text);
  return found;
}
