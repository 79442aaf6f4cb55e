import { type KeyPath, locateOffset, normaliseKey, type Origin } from "@rolecast/schema";
import { type Document, isMap, isNode, isScalar, isSeq, parseDocument } from "yaml";

/** A stretch of a file that holds YAML. */
export interface Block {
  file: string;
  /** The whole file. */
  text: string;
  start: number;
  end: number;
}

/** An origin in `text`, where `findOffset` says at which character a key path starts. */
function createOrigin(file: string, text: string, findOffset: (path: KeyPath) => number): Origin {
  const at = (path: KeyPath): Origin => ({
    file,
    child: (...rest) => at([...path, ...rest]),
    locate(words) {
      const found = words ? text.indexOf(words) : -1;
      return locateOffset(file, text, found < 0 ? findOffset(path) : found);
    },
  });
  return at([]);
}

/** Positions from the YAML syntax tree, which is built only if one is asked for. */
export function yamlOrigin({ file, text, start, end }: Block): Origin {
  let document: Document | undefined;
  return createOrigin(file, text, (path) => {
    if (path.length === 0) return 0;
    const yaml = text.slice(start, end);
    document ??= parseDocument(yaml, { uniqueKeys: false, prettyErrors: false });
    return start + findInTree(document.contents, path, yaml);
  });
}

function findInTree(root: unknown, path: KeyPath, yaml: string): number {
  let node = root;
  let offset = 0;
  for (const step of path) {
    const pair = isMap(node) && node.items.find(({ key }) => isScalar(key) && isSameKey(key.value, step));
    const item = isSeq(node) && typeof step === "number" && node.items[step];
    if (pair && isNode(pair.key)) [node, offset] = [pair.value, pair.key.range?.[0] ?? offset];
    else if (isNode(item)) [node, offset] = [item, item.range?.[0] ?? offset];
    else if (!isNode(node) || !node.range || isMap(node)) return offset;
    else return findWord(yaml.slice(0, node.range[1]), step, node.range[0]) ?? offset;
  }
  return offset;
}

function isSameKey(key: unknown, step: string | number): boolean {
  return normaliseKey(String(key)) === normaliseKey(String(step));
}

/** Positions found by searching for each key in turn, for text that has no syntax tree. */
export function textOrigin(file: string, text: string): Origin {
  return createOrigin(file, text, (path) =>
    path.reduce<number>((from, step) => findKey(text, step, from) ?? findWord(text, step, from) ?? from, 0),
  );
}

function findKey(text: string, step: string | number, from: number): number | undefined {
  const keys = /(?<=^[ \t]*)([\w-]+)[ \t]*[:=]/gm;
  keys.lastIndex = from;
  for (const match of text.matchAll(keys)) if (isSameKey(match[1], step)) return match.index;
  return undefined;
}

function findWord(text: string, word: string | number, from: number): number | undefined {
  if (typeof word === "number" || word === "") return undefined;
  for (let at = text.indexOf(word, from); at >= 0; at = text.indexOf(word, at + 1)) {
    if (!/[\w-]/.test(`${text[at - 1] ?? ""}${text[at + word.length] ?? ""}`)) return at;
  }
  return undefined;
}
