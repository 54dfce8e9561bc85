"""browser-task, from `sightgym new` to each mistake that a folder can hold."""

import shutil

import pytest

import sightgym
from sightgym.audit.run import solved
from sightgym.cli.new import new
from sightgym.computer import ScriptError
from sightgym.report.build import write_report
from sightgym.scripted_server import reference_script

ID = "browser-task"
START = 'export function start() { return "Go."; }\n'
CHECK = "export function check() { return { success: false }; }\n"


@pytest.fixture
def folder(tmp_path):
    new(tmp_path / "my shop")
    return tmp_path / "my shop"


async def started(folder, script, **arguments):
    (folder / "task.js").write_text(script)
    return await sightgym.make(ID, folder=folder, **arguments).start(0)


async def test_a_new_folder_works_in_both_apis_and_its_report_needs_no_folder(
    folder, evaluate, tmp_path
):
    arguments = {"folder": str(folder), "num_examples": 2}
    script = await reference_script(sightgym.make(ID, **arguments), range(2))
    rollouts = await evaluate(ID, arguments, script)
    assert [(each.reward, each.info["family"]) for each in rollouts] == [(1, "basket")] * 2
    shutil.rmtree(folder)
    assert "no folder" not in write_report([evaluate.results], tmp_path / "report").read_text()


def test_new_replaces_nothing(folder):
    (folder / "task.js").write_text("mine")
    with pytest.raises(sightgym.UsageError, match="exists"):
        new(folder)
    assert (folder / "task.js").read_text() == "mine"


async def test_check_gives_the_dense_reward_the_reason_and_the_end(folder):
    episode = await sightgym.make(ID, folder=folder, reward="dense").start(0)
    (first,) = episode.solution()
    await episode.play([first])
    assert episode.score().reward == 0.5 and "the basket holds" in episode.score().why
    await episode.play([first])
    assert (episode.ended, episode.score().reward) == ("finished", 0)


@pytest.mark.parametrize(("answer", "reward"), [(" 42. ", 1), ("41", 0), ("", 0)])
async def test_a_question_is_answered_with_done(folder, answer, reward):
    episode = await started(
        folder, START + "export const check = () => ({success: true, answer: 42})"
    )
    assert episode.score().reward == 0
    await episode.act("done", answer=answer)
    assert episode.score().reward == reward


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
async def test_settings_name_a_page_in_a_subfolder_and_arguments_win(folder, encoding):
    (folder / "my app").mkdir()
    (folder / "my app" / "café.html").write_text("<p>Hello")
    script = (
        "export const start = async (task) => `${Object.values(task)} ${document.body.innerText}`\n"
    )
    (folder / "my app" / "task.js").write_text(script + CHECK, encoding, newline="\r\n")
    settings = 'page = "my app/café.html"\nfamilies = ["a", "b"]\nscreen_size = [500, 450]\n'
    (folder / "sightgym.toml").write_text(settings + "max_turns = 3", encoding, newline="\r\n")
    environment = sightgym.make(ID, folder=folder, max_turns=5, difficulty="hard")
    task = (await environment.start(1)).task
    assert (task.prompt, task.budget) == ("b,hard,test Hello", 5)
    assert environment.screen.size == (500, 450)


@pytest.mark.parametrize(
    ("script", "named"),
    [
        (START, r'task\.js:1: it must have "export function check". It exports: start'),
        (START + "\nexport function check( {", r"(?s)SyntaxError.*task\.js:3"),
        (START + "\nexport function check() { nope() }", r"(?s)nope is not defined.*task\.js:3"),
        (CHECK + "export async function start() { null.x }", r"(?s)TypeError.*task\.js:2"),
        (CHECK + "export function start() {}", r"task\.js:2: start\(\): it must return the prompt"),
        (START + "export function check() { return true }", r"task\.js:2: check\(\): it must"),
        (START + "export const check = () => ({ succes: 1 })", r"task\.js:2.*'succes' is unknown"),
        (CHECK + 'import "./gone.js";\n' + START, r"task\.js:2: there is no \./gone\.js"),
    ],
)
async def test_a_mistake_in_task_js_is_named_with_its_file_and_line(folder, script, named):
    with pytest.raises(ScriptError, match=named):
        await started(folder, script)


@pytest.mark.parametrize(
    ("solver", "error", "named"),
    [
        ("// export function solve() {}", sightgym.UsageError, r"exports no solve\(\)"),
        ("export function solve() { nope() }", ScriptError, r"nope is not defined.*task\.js:3"),
        ("export const solve = () => ({tool: 'kick'})", ScriptError, r"task\.js:3: solve\(\)"),
        ("export const solve = () => ({tool: 'click'})", ScriptError, "click needs x, y"),
    ],
)
async def test_a_faulty_solver_fails_only_what_needs_it(folder, solver, error, named):
    episode = await started(folder, START + CHECK + solver)
    assert not (await episode.act("click", x=5, y=5)).refused
    with pytest.raises(error, match=named):
        await solved(episode)


@pytest.mark.parametrize(
    ("file", "text", "named"),
    [
        ("task.js", None, r"There is no task\.js in"),
        ("index.html", None, r"There is no index\.html in"),
        ("sightgym.toml", "\nmax_turns = many", r"sightgym\.toml is not TOML.*line 2"),
        ("sightgym.toml", "turns = 3", "'turns' is unknown; allowed: page"),
        ("sightgym.toml", 'page = "../outside.html"', r"There is no \.\./outside\.html"),
    ],
)
def test_a_missing_file_or_bad_setting_fails_at_load(folder, file, text, named):
    (folder.parent / "outside.html").touch()
    (folder / file).unlink()
    if text:
        (folder / file).write_text(text)
    with pytest.raises(sightgym.UsageError, match=named):
        sightgym.make(ID, folder=folder)


@pytest.mark.parametrize(
    ("arguments", "named"), [({}, "needs folder"), ({"folder": "gone"}, "gone")]
)
def test_the_folder_must_be_given_and_exist(arguments, named):
    with pytest.raises(sightgym.UsageError, match=named):
        sightgym.make(ID, **arguments)
