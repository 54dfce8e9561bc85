"""Evaluates a model from Python, through verifiers' classic API.

Usage: python examples/evaluate.py MODEL BASE_URL   (the key is read from OPENAI_API_KEY)
"""

import sys
from collections import defaultdict
from statistics import fmean

import verifiers as vf

model, base_url = sys.argv[1:]
# Qwen3-VL and Gemini also need coordinates="normalized".
environment = vf.load_environment("excaligym-geometry", tasks="generated", difficulty="easy")
client = vf.ClientConfig(api_base_url=base_url, api_key_var="OPENAI_API_KEY")
results = environment.evaluate_sync(client, model, num_examples=28, max_retries=2)

rewards = defaultdict(list)
for rollout in results["outputs"]:
    if rollout["error"] is None:  # an error says nothing about the model
        rewards[rollout["info"]["family"]].append(rollout["reward"])
for family, values in sorted(rewards.items()):
    print(f"{family:16} {fmean(values):.2f}")
print(f"{len(results['outputs']) - sum(map(len, rewards.values()))} errors")
