"""Random directory trees that look like real projects'."""

from random import Random

from sightgym.tree.format import Folder, walk

TOPICS = """
account admin alerts analytics audio auth billing cache calendar cart catalog chat checkout cli
cluster codec comments compiler crypto dashboard editor email events export feed forms gateway
geo graph images import inventory invoices jobs layout ledger logging maps media metrics network
orders parser payments player profile queue render reports routing scheduler search session
settings shipping storage stream sync telemetry uploads users video wallet
""".split()
ROOT_ENDINGS = "api app core engine kit lib platform sdk server service tools ui".split()
LAYERS = "adapters api components handlers helpers hooks models services types utils views"

USUAL_CHILDREN = {
    name: children.split()
    for name, children in {
        "": "src tests docs scripts config assets examples packages deploy data tools .github",
        "src": f"main core common internal {LAYERS}",
        "main": "java kotlin python resources",
        "tests": "unit integration e2e fixtures mocks __snapshots__ performance",
        "docs": "guides reference tutorials images _static design releases",
        "scripts": "build ci dev release migrations",
        "config": "dev staging production locales schemas",
        "locales": "de en es fr ja ko pt-BR zh-CN",
        "assets": "fonts icons images sounds styles textures",
        "examples": "basic advanced minimal notebooks with-docker",
        "deploy": "ansible docker helm k8s terraform",
        "data": "raw interim processed external samples",
        "api": "v1 v2 v3 graphql rest",
        ".github": "workflows actions ISSUE_TEMPLATE",
        **dict.fromkeys(TOPICS, f"src tests {LAYERS}"),
    }.items()
}


def fresh_name(rng: Random, parent: str, siblings: Folder) -> str:
    usual = [name for name in USUAL_CHILDREN.get(parent, ()) if name not in siblings]
    if usual and rng.random() < 0.8:
        return rng.choice(usual)
    return rng.choice([name for name in TOPICS if name not in siblings and name != parent])


def random_tree(rng: Random, size: int, depth: int) -> tuple[str, Folder]:
    """A root's name, and `size` folders under it."""
    root = rng.choice(TOPICS) + rng.choice("-_") + rng.choice(ROOT_ENDINGS)
    top: Folder = {}
    roomy = list(walk(top))
    for _ in range(size):
        path, folder = rng.choice(roomy)
        name = fresh_name(rng, path[-1] if path else "", folder)
        folder[name] = {}
        if len(path) + 1 < depth:
            roomy.append(((*path, name), folder[name]))
    return root, top
