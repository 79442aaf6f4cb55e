import { Document, isCollection, isMap, isScalar, isSeq, parseDocument, visit } from "yaml";

const STYLE = { lineWidth: 0, flowCollectionPadding: false } as const;
const SHORT_LIST = 80;

/** A Markdown source as a person would write it. */
export function formatSource(keys: Readonly<Record<string, unknown>>, body: string): string {
  const document = new Document(keys, { compat: "yaml-1.1", aliasDuplicateObjects: false });
  visit(document, {
    Seq(_, list) {
      list.flow = list.items.every(isScalar) && list.toString().length < SHORT_LIST;
    },
  });
  const text = body.replace(/^\s*\n/, "").trimEnd();
  return `---\n${document.toString(STYLE)}---\n${text && `\n${text}\n`}`;
}

export interface ConfigAdditions {
  /** Keys to set where the config has none. */
  defaults?: Readonly<Record<string, unknown>>;
  /** Targets to add, each with its options. */
  targets?: Readonly<Record<string, object>>;
  /** Names to add to `agents`, if the config has that list. */
  agents?: readonly string[];
}

/** A valid config's text with these additions. Its comments and the order of its keys stay. */
export function extendConfig(
  text: string,
  { defaults = {}, targets = {}, agents = [] }: ConfigAdditions,
): string {
  const document: Document = parseDocument(text, { merge: true });
  if (!isMap(document.contents)) document.contents = document.createNode({});
  const keyFor = (key: string): string =>
    Object.keys(document.toJS()).find((written) => written.toLowerCase() === key) ?? key;
  const append = (key: string, names: readonly string[]): void => {
    const list = document.get(key, true);
    if (isSeq(list)) list.items.push(...names.map((name) => document.createNode(name)));
    else document.set(key, document.createNode([...namesIn(document, key), ...names], { flow: true }));
  };

  for (const [key, value] of Object.entries(defaults)) {
    if (value !== undefined && !document.has(keyFor(key))) document.set(key, document.createNode(value));
  }
  if (agents.length > 0 && document.get(keyFor("agents"))) append(keyFor("agents"), agents);

  const key = keyFor("targets");
  const hasOptions = Object.values(targets).some((options) => Object.keys(options).length > 0);
  if (hasOptions && !isMap(document.get(key))) {
    document.set(
      key,
      document.createNode(Object.fromEntries(namesIn(document, key).map((name) => [name, {}]))),
    );
  }
  if (isMap(document.get(key))) {
    for (const [name, options] of Object.entries(targets))
      document.setIn([key, name], document.createNode(options));
  } else if (Object.keys(targets).length > 0) append(key, Object.keys(targets));
  return document.toString(STYLE);
}

function namesIn(document: Document, key: string): string[] {
  const value = document.get(key);
  return isCollection(value)
    ? value.toJSON()
    : String(value ?? "")
        .split(",")
        .flatMap((name) => name.trim() || []);
}
