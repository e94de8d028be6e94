benchmark: team-conventions
skills: skills
cards: cards.jsonl
tasks: tasks.jsonl
output: runs/episodes.jsonl
sources: [{ type: bm25, k: 1 }]
backends: [HuggingFaceTB/SmolLM2-1.7B-Instruct]
agent:
  base_url: http://127.0.0.1:8000/v1
  system: Reply with the answer alone, with no sentence around it.
  temperature: 0
  max_tokens: 12
