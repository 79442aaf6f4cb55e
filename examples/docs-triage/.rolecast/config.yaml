name: docs-triage
version: 1.0.0
description: Keeps the frontmatter of design documents true, and gets finished documents reviewed
author: rolecast
tags: [docs, review]

targets: [claude-plugin]
on_widen: error

variables:
  folder: docs
  max_rounds: "3"
