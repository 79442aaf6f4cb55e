description: The base prompt for a custom agent that extends no other agent.
