"""Times every environment through every interface, one rollout at a time and many at once.

Usage: python -m benchmarks.speed [ENV...]. It prints the table of docs/performance.md.
"""

import sys

from benchmarks.measure import in_process, through
from benchmarks.workloads import WORKLOADS

VERIFIERS = ("0.3.1 classic", "0.4.0 v1")


def row(*cells):
    print("|", " | ".join(cells), "|", flush=True)


def described(alone, together):
    wait = f" ({together.p99:.1f} s)" if together.p99 and together.p99 >= 0.05 else ""
    return f"{alone.steps_per_second:,.0f} / {together.steps_per_second:,.0f}{wait}"


def sizes(workload):
    return (1, workload.few), (workload.many, workload.many)


def main(names):
    print("Steps a second: one rollout at a time / many at once (the 99th percentile step).")
    row("Environment", "Many", "Python", "Classic", "v1", "Most MB")
    row(*["---"] * 6)
    for name in names:
        workload = WORKLOADS[name]
        pairs = [[in_process("direct", name, *size) for size in sizes(workload)]]
        pairs += [[through(each, name, *size) for size in sizes(workload)] for each in VERIFIERS]
        memory = max(together.peak_mb for _, together in pairs)
        row(name, f"{workload.many:,}", *(described(*pair) for pair in pairs), f"{memory:,.0f}")
    like = WORKLOADS["aim-labs"]
    pairs = [[through(each, like.id, *size, True) for size in sizes(like)] for each in VERIFIERS]
    row("verifiers alone", f"{like.many:,}", "", *(described(*pair) for pair in pairs), "")


if __name__ == "__main__":
    main(sys.argv[1:] or WORKLOADS)
