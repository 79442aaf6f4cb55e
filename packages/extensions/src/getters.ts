import type { Backend, ExtensionPlaces, RunServices, Store } from "@rolecast/plugin-kit";
import type { Getters } from "./register.js";

export interface RunSetting {
  /** The name of the agent being run. Default: `agent`. */
  assistantId?: string | undefined;
  /** Opens the runtime's store and backend, when an extension first uses one. Without it there are none. */
  services?: (() => Promise<RunServices>) | undefined;
}

const STORE: (keyof Store)[] = ["get", "put", "delete", "search", "listNamespaces"];
const BACKEND: (keyof Backend)[] = ["ls", "read", "write", "edit", "glob", "grep", "execute"];

export function gettersOf({
  project,
  user,
  assistantId = "agent",
  services,
}: ExtensionPlaces & RunSetting): Getters {
  let opened: Promise<RunServices> | undefined;
  // An entrypoint is synchronous and the runtime is slow to load, so each method waits for it.
  const standIn = <K extends keyof RunServices>(name: K, methods: string[]): RunServices[K] | undefined => {
    if (!services) return undefined;
    const forward =
      (method: string) =>
      async (...args: unknown[]): Promise<unknown> => {
        opened ??= services();
        const real = (await opened)[name];
        return Reflect.apply(Reflect.get(real, method) as () => unknown, real, args);
      };
    return Object.fromEntries(
      methods.map((method) => [method, forward(method)]),
    ) as unknown as RunServices[K];
  };
  return {
    getProjectRoot: () => project?.root,
    getUserFolder: () => user?.folder,
    getAssistantId: () => assistantId,
    getStore: () => standIn("store", STORE),
    getBackend: () => standIn("backend", BACKEND),
  };
}
