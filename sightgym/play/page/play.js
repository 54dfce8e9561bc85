// Shows where the sitting stands, and sends the player's moves.
let shown, busy = false;

async function send(move) {
  if (busy) return;
  document.body.ariaBusy = busy = true;
  let problem = "";
  try {
    let response = await fetch("state", move && { method: "POST", body: JSON.stringify({ revision: shown.revision, ...move }) });
    if (!response.ok) {
      problem = await response.text();
      response = await fetch("state");
    }
    await show(await response.json(), problem ? undefined : move?.tool);
  } catch {
    problem = "The page has lost `sightgym play`. The tasks that you finished are saved.";
  }
  byId("problem").textContent = problem;
  byId("problem").hidden = !problem;
  document.body.ariaBusy = busy = false;
}

async function show(now, usedTool) {
  const isNewTask = now.number !== shown?.number;
  shown = isNewTask ? now : { ...now, controls: shown.controls };
  const { end, calls } = shown;
  document.querySelector("main").classList.toggle("words-only", !shown.picture);
  stage.hidden = !shown.picture;
  if (shown.picture) {
    picture.src = shown.picture;
    await picture.decode();
  }
  const texts = {
    environment: shown.environment,
    progress: `Task ${shown.number} of ${shown.tasks.toLocaleString("en")}`,
    tally: shown.finished ? `${shown.solved} of ${shown.finished} solved` : "",
    prompt: shown.prompt || shown.instructions,
    instructions: shown.instructions,
    turns: `${calls.length} of ${counted(shown.budget, "turn")} used`,
    verdict: end?.success ? "Solved" : "Not solved",
    reward: `reward ${end?.reward.toFixed(2)}`,
    words: end?.words,
  };
  for (const [id, text] of Object.entries(texts)) byId(id).textContent = text;
  byId("instructions").parentElement.hidden = !shown.instructions;
  byId("verdict").className = end?.success ? "success" : "failure";
  byId("calls").replaceChildren(...calls.map(callItem).reverse());
  byId("end").hidden = !end;
  byId("tools").hidden = byId("give-up").hidden = Boolean(end);
  byId("next").hidden = shown.number === shown.tasks;
  byId("last").hidden = shown.number < shown.tasks;
  if (isNewTask) byId("tools").replaceChildren(...shown.controls.tools.map(form));
  else if (usedTool) formOf(toolNamed(usedTool)).querySelectorAll("textarea").forEach((each) => (each.value = ""));
  hold(isNewTask ? undefined : held);
  (end ? byId("next") : shown.picture ? stage : byId("tools").querySelector("[data-name], .choice"))?.focus();
}

byId("next").onclick = () => send({ kind: "next_task" });
byId("give-up").onclick = () => send({ kind: "give_up" });
send();
