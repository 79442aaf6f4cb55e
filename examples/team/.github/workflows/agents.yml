name: Agents

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      # Installs the version of @rolecast/cli that the project pins in its devDependencies.
      - run: npm ci
      - run: npx --no rolecast build --check
