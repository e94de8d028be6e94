benchmark: household
tasks: tasks.jsonl
skills: skills
cards: cards.jsonl
output: runs/household.jsonl

# The demo's scripted agent. Put your own harness here, such as [python, agent.py].
command: [skillalign, demo, agent]
backends: [sim-wren]

sources:
  - { type: bm25, k: 3 }
interfaces: [none, hint, compressed, workflow, full]
repeats: 1
concurrency: 2
timeout_s: 60
