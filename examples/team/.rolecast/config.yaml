name: team
targets: [claude, opencode, codex]
# The build fails if a host gives an agent a power that nobody has accepted.
on_widen: error
variables:
  test_command: npm test
