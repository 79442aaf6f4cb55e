/** A write or command that waits for a yes or no. */
export interface Approval {
  agent: string;
  tool: string;
  input: Record<string, unknown>;
}
