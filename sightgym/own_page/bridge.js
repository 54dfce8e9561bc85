// Stands between the engine and a user's task.js, whose name is put before this as FILE.
const task = await import(`/${FILE}`).catch(async (error) => {
  if (!/Failed to fetch/.test(error.message)) throw error;
  // The browser does not say which import is missing.
  const address = new URL(FILE, origin);
  for (const [at, line] of (await (await fetch(address)).text()).split("\n").entries()) {
    const [, name] = line.match(/(?:import|from)\s*["']([^"']+)/) ?? [];
    const found = name && (await fetch(new URL(name, address)).then(({ ok }) => ok, () => false));
    if (name && !found) throw `${FILE}:${at + 1}: there is no ${name} in the folder.`;
  }
  throw `A file that ${FILE} imports, imports one that is not in the folder.`;
});

for (const name of ["start", "check"]) {
  if (typeof task[name] !== "function") {
    throw `${FILE}:1: it must have "export function ${name}". It exports: ${Object.keys(task).join(", ") || "nothing"}.`;
  }
}

export const start = task.start;

export async function report() {
  const checked = (await task.check()) ?? null;
  // A model can reach states that the solver never meant to handle, and that must not fail its rollout.
  try {
    return { checked, next: (await task.solve?.()) ?? null };
  } catch (error) {
    return { checked, failure: `${error.stack ?? error}`.replaceAll(`${origin}/`, "").split("\n", 2).join(" ") };
  }
}
