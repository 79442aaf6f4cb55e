import { createHash, randomUUID } from "node:crypto";
import { existsSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  BaseStore,
  InMemoryStore,
  type Item,
  type Operation,
  type OperationResults,
  type PutOperation,
} from "@langchain/langgraph";

import { makeLocalFolder } from "@rolecast/run-records";

const STORE_FOLDER = ".rolecast/store";
const STORE_FORMAT = 1;

/** LangGraph's store on disk. Each item is a file of its own, so two runs at once lose none of each other's. */
export class FileStore extends BaseStore {
  private readonly folder: string;

  constructor(private readonly root: string) {
    super();
    this.folder = join(root, STORE_FOLDER);
  }

  async batch<Op extends Operation[]>(operations: Op): Promise<OperationResults<Op>> {
    const results: unknown[] = [];
    for (const operation of operations) {
      if ("value" in operation) results.push(this.save(operation));
      else if ("key" in operation) results.push(this.load(nameOf(operation)));
      else results.push(await this.query(operation));
    }
    return results as OperationResults<Op>;
  }

  /** LangGraph's own store knows the filters, prefixes and pages. */
  private async query(operation: Operation): Promise<unknown> {
    const names = existsSync(this.folder)
      ? readdirSync(this.folder).filter((name) => name.endsWith(".json"))
      : [];
    const items = names.flatMap((name) => this.load(name) ?? []);
    items.sort((a, b) => a.createdAt.getTime() - b.createdAt.getTime());
    const memory = new InMemoryStore();
    await memory.batch(items);
    const [found]: unknown[] = await memory.batch([operation]);
    if (!("namespacePrefix" in operation)) return found;
    // Its copies are dated now.
    const originals = new Map(items.map((item) => [nameOf(item), item]));
    return (found as Item[]).flatMap((item) => originals.get(nameOf(item)) ?? []);
  }

  private load(name: string): Item | null {
    const [path, label] = [join(this.folder, name), `${STORE_FOLDER}/${name}`];
    if (!existsSync(path)) return null;
    try {
      const { format, ...item } = JSON.parse(new TextDecoder().decode(readFileSync(path)));
      if (format > STORE_FORMAT) throw new Error("a newer rolecast wrote it");
      return { ...item, createdAt: new Date(item.createdAt), updatedAt: new Date(item.updatedAt) };
    } catch (error) {
      throw new Error(`${label} cannot be read: ${(error as Error).message}`);
    }
  }

  private save({ namespace, key, value }: PutOperation): void {
    const name = nameOf({ namespace, key });
    const path = join(this.folder, name);
    if (value === null) {
      rmSync(path, { force: true });
      return;
    }
    makeLocalFolder(this.root, "store");
    const updatedAt = new Date();
    const createdAt = this.load(name)?.createdAt ?? updatedAt;
    const draft = `${path}.${randomUUID()}`;
    writeFileSync(
      draft,
      `${JSON.stringify({ format: STORE_FORMAT, namespace, key, value, createdAt, updatedAt }, null, 2)}\n`,
    );
    renameSync(draft, path);
  }
}

function nameOf({ namespace, key }: Pick<Item, "namespace" | "key">): string {
  return `${createHash("sha256")
    .update(JSON.stringify([namespace, key]))
    .digest("hex")}.json`;
}
