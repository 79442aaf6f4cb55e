name: starter
targets: [claude, deepagents-js, dscc]
