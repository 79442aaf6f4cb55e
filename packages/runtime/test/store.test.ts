import { readdirSync } from "node:fs";
import { openServices } from "@rolecast/runtime";
import { expect, test } from "vitest";
import { project } from "../../../test/support/project.js";

test("what one store puts, another finds, filters, lists and deletes", async () => {
  const { root, path } = project({ ".rolecast/config.yaml": "" });
  const [first, second] = [openServices(root).store, openServices(root).store];
  await first.put(["notes", "web"], "../a", { kind: "bug" });
  await first.put(["notes", "api"], "b", { kind: "idea" });
  const { createdAt } = await first.get(["notes", "web"], "../a");
  await second.put(["notes", "web"], "../a", { kind: "bug", seen: 2 });

  expect(await second.search(["notes"], { filter: { kind: "bug" } })).toMatchObject([
    { key: "../a", value: { seen: 2 }, createdAt },
  ]);
  expect(await second.listNamespaces()).toEqual([
    ["notes", "api"],
    ["notes", "web"],
  ]);
  await second.delete(["notes", "api"], "b");
  expect(await first.get(["notes", "api"], "b")).toBeNull();
  expect(readdirSync(path(".rolecast/store"))).toEqual([
    ".gitignore",
    expect.stringMatching(/^[\da-f]{64}\.json$/),
  ]);
});

test("an item of format 1 opens, and a damaged or newer one is named", async () => {
  const { root, path, write } = project();
  const { store } = openServices(root);
  await store.put(["n"], "k", {});
  const file = ".rolecast/store/e16f1b6fa4020478a9b80e7a350d3ec6b831269fda5aaaef46bf5905b8f6bed4.json";
  expect(readdirSync(path(".rolecast/store"))).toContain(file.split("/").at(-1));
  const date = "2026-01-02T03:04:05.000Z";
  const item = { format: 1, namespace: ["n"], key: "k", value: { a: 1 }, createdAt: date, updatedAt: date };
  write({ [file]: JSON.stringify(item) });
  expect(await store.get(["n"], "k")).toMatchObject({ value: { a: 1 }, createdAt: new Date(date) });
  for (const content of ["{", JSON.stringify({ ...item, format: 2 })]) {
    write({ [file]: content });
    await expect(store.put(["n"], "k", {})).rejects.toThrow(`${file} cannot be read`);
  }
});
