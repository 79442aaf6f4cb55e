import type { Adapter, HostAgent } from "@rolecast/plugin-kit";

/** The same adapter, which also shows each agent that it is handed. */
export function observe(adapter: Adapter, see: (agent: HostAgent) => void): Adapter {
  return {
    ...adapter,
    emit(agent, context) {
      see(agent);
      return adapter.emit(agent, context);
    },
  };
}
