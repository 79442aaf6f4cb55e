targets: [qwen]
