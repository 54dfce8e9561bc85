"""Time and chance are ours, nothing hangs or escapes, and nothing passes between episodes."""

import asyncio
import base64
import io
import socket
from pathlib import Path

import pytest
from PIL import Image

import sightgym
from sightgym.browser import pool
from sightgym.browser.driver import Driver
from sightgym.computer import Click, Drag, Press, ScriptError, Scroll, Type, Wait
from sightgym.computer.gestures import FRAME
from tests.pages import colour_at, logged, open_page, play, replayed

HERE = Click(x=20, y=20)
FONTS = Path(pool.__file__).with_name("fonts")


def button(script):
    return f"<button class=at id=b></button><script>b.onclick = async () => {{ {script} }}</script>"


@pytest.fixture
def one_live_page(monkeypatch):
    monkeypatch.setenv("SIGHTGYM_LIVE_PAGES", "1")
    sightgym.close_browser()
    yield
    sightgym.close_browser()


async def test_time_passes_only_when_told():
    episode = await open_page(
        button("""const start = Date.now(), since = (name) => () => log(name, Date.now() - start);
        setTimeout(since("late"), 5000); setTimeout(since("soon"), 100);
        requestAnimationFrame(() => log("frame"));
        scheduler.postTask(since("task"), { delay: 200 });
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = since("message"); port2.postMessage(0)""")
    )
    await play(episode, HERE)
    assert episode.state.report == ["message", 0, "frame", "soon", 100, "task", 200]
    await play(episode, Wait(seconds=4.4))
    assert "late" not in episode.state.report
    await play(episode, Wait(seconds=0.1))
    assert episode.state.report[-2:] == ["late", 5000]


async def test_chance_date_and_place_depend_on_the_task_alone(monkeypatch):
    html = """<script>log(Math.random(), crypto.randomUUID(),
      ...crypto.getRandomValues(new Int32Array(1)),
      Date(), new Date(0).toLocaleString(), new Intl.DateTimeFormat().format(), navigator.language,
      (1234.5).toLocaleString(), performance.now())</script>"""
    first, other = await open_page(html), await open_page(html, id="other")
    for name, value in {"TZ": "Asia/Tokyo", "LC_ALL": "de_DE.UTF-8", "LANGUAGE": "de"}.items():
        monkeypatch.setenv(name, value)
    assert (await replayed(first)).state.report == first.state.report
    assert all(a != b for a, b in zip(first.state.report[:3], other.state.report))
    assert first.state.report[3].startswith("Wed Jan 15 2025 10:00:00 GMT+0000")
    assert first.state.report[5:] == ["1/15/2025", "en-US", "1,234.5", 0]


async def test_the_caret_and_animations_hold_still():
    frames = [Image.new("RGB", (9, 9), colour) for colour in ("red", "blue")]
    frames[0].save(
        gif := io.BytesIO(), "GIF", save_all=True, append_images=frames[1:], duration=20, loop=0
    )
    episode = await open_page(f"""<input class=at onfocus="box.style.background = 'lime'">
    <style>@keyframes turn {{ to {{ rotate: 1turn }} }}
    @keyframes grow {{ from {{ width: 0 }} }}</style>
    <div id=box class=at style="top: 50px; transition: 0.3s" ontransitionend="log('ended')"></div>
    <p class=at style="top: 150px; animation: turn 1.3s infinite">spinning</p>
    <div class=at style="top: 300px; background: blue; animation: grow 10s linear"></div>
    <img class=at style="top: 400px"
      src="data:image/gif;base64,{base64.b64encode(gif.getvalue()).decode()}">""")
    await play(episode, HERE, Wait(seconds=4))
    assert episode.state.report == ["ended"] and await colour_at(episode, 9, 60) == (0, 255, 0)
    assert [await colour_at(episode, x, 310) for x in (90, 130)] == [(0, 0, 255), (255, 255, 255)]
    for _ in range(4):  # for longer than a blink, in which no virtual time passes
        before = await episode.picture()
        await play(episode, Wait(seconds=0))
        await asyncio.sleep(0.2)
        assert await episode.picture() == before


@pytest.mark.parametrize("tag", ["div", "textarea"])
async def test_selecting_text_does_not_scroll_by_real_frames_and_a_scrollbar_still_drags(tag):
    html = f"""<{tag} id=box class=at style="height: 100px; overflow: auto">{"word " * 300}</{tag}>
    <script>onmouseup = () => log(`${{getSelection()}}`.length > 9, box.scrollTop > 0)</script>"""
    calls = Drag(x1=20, y1=10, x2=90, y2=96), Drag(x1=192, y1=24, x2=192, y2=70)
    assert await logged(html, *calls) == [True, False, True, True]


@pytest.fixture
def slow_machine(monkeypatch):
    """Real time passes between the parts of a gesture."""
    let_pass = Driver.let_pass

    async def slowly(self, milliseconds, last):
        await asyncio.sleep(0.1 * (milliseconds == FRAME))
        return await let_pass(self, milliseconds, last)

    monkeypatch.setattr(Driver, "let_pass", slowly)


BOX = f"<div id=box class=at style='height: 100px; overflow: auto'>{'word ' * 900}</div>"
REPORT_SCROLLING = {"task.js": "export const report = () => [scrollY, window.box?.scrollTop]"}


@pytest.mark.parametrize("dragged", ["", "draggable=true"])
async def test_a_drag_into_a_box_does_not_scroll_it_by_real_frames(slow_machine, dragged):
    html = f"{BOX}<p class=at style='top: 100px; margin: 0' {dragged}>Some words</p>"
    drag = Drag(x1=40, y1=104, x2=40, y2=88)
    assert await logged(html, drag, others=REPORT_SCROLLING) == [0, 0]


@pytest.mark.parametrize(
    ("html", "x", "y"),
    [
        pytest.param(BOX, 192, 60, id="track"),
        pytest.param(BOX, 192, 92, id="arrow"),
        pytest.param(
            f"<style>::-webkit-scrollbar {{ width: 20px }}</style>{BOX}", 192, 80, id="css"
        ),
        pytest.param("<p style='height: 9000px'>", 440, 400, id="window"),
        pytest.param("<input type=number class=at oninput='box = {scrollTop: +value}'>", 190, 14),
    ],
)
async def test_a_drag_on_what_repeats_while_held_is_one_press(slow_machine, html, x, y):
    clicked = await logged(html, Click(x=x, y=y), others=REPORT_SCROLLING)
    dragged = await logged(html, Drag(x1=x, y1=y, x2=x, y2=y + 2), others=REPORT_SCROLLING)
    assert any(clicked) and dragged == clicked


async def test_late_files_arrive_in_no_time(tmp_path):
    (tmp_path / "deep" / "er").mkdir(parents=True)
    Image.new("RGB", (9, 9), "red").save(tmp_path / "deep" / "red dot.png")
    (tmp_path / "deep" / "er" / "late.js").write_text("export default 'module'")
    (tmp_path / "data.json").write_text('["fetched"]')
    (tmp_path / "font.ttf").write_bytes((FONTS / "Cousine_400Regular.ttf").read_bytes())
    html = (
        "<style>@font-face { font-family: Late; src: url(font.ttf) }</style><span id=s>iiii</span>"
    )
    html += button("""log((await import("./deep/er/late.js")).default);
      log(...await (await fetch("data.json")).json());
      await new Promise((done) => (indexedDB.open("a").onsuccess = done)); log("stored");
      s.style.font = "20px Late"; b.style.background = "url('deep/red dot.png')";
      setTimeout(() => log(s.offsetWidth), 100)""")
    episode = await open_page(html, folder=tmp_path)
    await play(episode, HERE)
    assert episode.state.report == ["module", "fetched", "stored", 48]
    assert await colour_at(episode, 100, 30) == (255, 0, 0)


@pytest.mark.parametrize("when", ["load", "click"])
async def test_scripts_that_load_at_once_run_in_a_fixed_order(one_live_page, tmp_path, when):
    slow = "".join(f"(function f{n}() {{}});" for n in range(60_000))
    files = {"big": slow, "shared": "", "classic": ""}
    files |= dict.fromkeys("abcd", "import './shared.js';")
    for name, text in files.items():
        (tmp_path / f"{name}.js").write_text(f"{text} log('{name}')")
    html = f"""<script>on{when} = () => {{
      for (const name of ["big", ..."abcd"]) import(`./${{name}}.js`);
      document.head.appendChild(document.createElement("script")).src = "classic.js";
      fetch("big.js").then((got) => got.text()).then(() => log("fetched")) }}</script>"""
    for id in "12":  # the second in a tab that has seen these files
        episode = await open_page(html, folder=tmp_path, id=id)
        await play(episode, HERE)
        assert episode.state.report == ["fetched", "big", "shared", *"abcd", "classic"]


async def test_requests_end_in_the_order_in_which_they_were_made():
    html = button("""const ask = (name, wait = true) => {
        const request = new XMLHttpRequest();
        request.onloadend = () => log(request.responseText.length);
        request.open("GET", name, wait); request.send(); return request };
      ask("big"); fetch("small").then(() => log("fetched")); ask("small");
      ask("big").abort(); ask("small").open("GET", "big"); ask("small", false)""")
    others = {"big": "x" * 3_000_000, "small": "x"}
    assert await logged(html, HERE, others=others) == [0, 1, 3_000_000, "fetched", 1]


async def test_a_written_script_and_a_report_that_imports_do_not_wait_for_ever():
    html = """<script>for (const name of "ab")
      document.head.appendChild(document.createElement("script")).src = `${name}.js`;
    document.write("<script src=c.js><\\/script>")</script><img src=1.png><img src=2.png>"""
    others = {f"{name}.js": f"log('{name}')" for name in "abcd"}
    others["task.js"] = "export const report = () => import('./d.js').then(() => logged)"
    assert await logged(html, others=others) == list("cabd")


async def test_a_click_hits_an_image_that_hovering_swaps_in():
    icon = '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40"/>'
    html = """<style>i { content: url(a.svg) } i:hover { content: url(b.svg) }</style>
    <i onclick="log('hit')"></i>"""
    assert await logged(html, HERE, others={"a.svg": icon, "b.svg": icon}) == ["hit"]


@pytest.mark.parametrize("kind", ["classic", "module"])
async def test_a_worker_is_waited_for_and_seeded(kind):
    work = """onmessage = () => { for (let n = 0; n < 2e8; n++);
      postMessage([Math.random(), Date.now()]) }"""
    html = button(f"""const worker = new Worker("work.js", {{ type: "{kind}" }});
      worker.onmessage = ({{ data }}) => log(...data); worker.postMessage(0)""")
    episode = await open_page(html, {"work.js": work})
    await play(episode, HERE)
    assert len(episode.state.report) == 2
    assert (await replayed(episode)).state.report == episode.state.report


async def test_only_the_shipped_fonts_are_there():
    html = """<script>const pen = new OffscreenCanvas(1, 1).getContext("2d");
    const width = (font, text = "Hamburg") =>
      ((pen.font = `20px ${font}`), pen.measureText(text).width);
    for (const [a, b] of [["Arial", "Arimo"], ["sans-serif", "Arimo"], ["system-ui", "Arimo"],
      ["serif", "Tinos"], ["monospace", "Cousine"], ["'DejaVu Serif', Inter", "Inter"]])
      log(width(a) === width(b));
    log(new Set(["Arimo", "Inter", "Roboto", "Lato", "Nunito"].map((f) => width(f))).size === 5);
    log(Math.round(width("Arial", "确定ヘルプ")) === 100)</script>"""
    assert await logged(html) == [True] * 8


@pytest.mark.parametrize(
    ("html", "words"),
    [
        (button("alert('Saved')"), 'The page said "Saved".'),
        (button("alert(confirm('Sure?'))"), 'answered OK. The page said "true".'),
        (button("alert(prompt('Name?', 'Ann'))"), 'The page said "Ann".'),
        (button("print()"), "no printer"),
        (button("open('index.html')"), "another window"),
        (button("location = 'https://elsewhere.invalid/'"), "out of this app"),
        (button("throw new Error('the app is faulty')"), "OK."),
        (button("setInterval(() => {}); (function again() { setTimeout(again) })()"), "OK."),
        (button("for (const end = Date.now() + 50; Date.now() < end; );"), "OK."),
        ("<input type=file class=at>", "no files"),
        ("<a class=at href=task.js download=a.txt></a>", 'download "a.txt"'),
        ("<a class=at href=https://elsewhere.invalid target=_blank></a>", "out of this app"),
        ("<a class=at href=mailto:a@elsewhere.invalid></a>", "out of this app"),
        ("<a class=at href=missing.html></a>", "no page of this app"),
        ("<form><button class=at></button><input required></form>", "fill out"),
    ],
)
async def test_what_would_hang_or_escape_has_an_outcome_that_the_model_is_told(html, words):
    episode = await open_page(html + "<script>onkeydown = () => log('still here')</script>")
    assert words in await play(episode, HERE)
    await play(episode, Press(keys="a"))
    assert episode.state.report == ["still here"]


async def test_an_endless_loop_is_undone_and_spares_the_pages_beside_it(monkeypatch):
    monkeypatch.setenv("SIGHTGYM_PAGES", "1")
    sightgym.close_browser()
    looping, beside = await open_page(button("for (;;);")), await open_page(button("log(1)"))
    monkeypatch.setattr(pool, "STEP_SECONDS", 1.5)
    told = await asyncio.gather(play(looping, HERE), play(beside, Wait(seconds=1), HERE))
    assert "stopped responding" in told[0] and (told[1], beside.state.report) == ("OK.", [1])
    assert await play(looping, Click(x=300, y=300)) == "OK."
    sightgym.close_browser()


@pytest.mark.parametrize(
    ("module", "words"),
    [
        ("\nexport function report() { null.x }", r"TypeError.*\n.*task.js:2"),
        ("\n\nexport const start = async () => nothing", r"ReferenceError.*\n.*task.js:3"),
        ("\nexport function (", r"SyntaxError.*\n.*task.js:2"),
        ("export const start = () => new Promise(() => {})", "had not ended"),
    ],
)
async def test_a_fault_in_the_tasks_module_is_our_error(module, words):
    with pytest.raises(ScriptError, match=words):
        await open_page("", {"task.js": module})


async def test_a_report_may_wait_and_hold_half_a_character():
    module = r"""export async function report() {
      await new Promise((resolve) => setTimeout(resolve, 50));
      return ["😀".slice(1), "\\ud83d"] }"""
    episode = await open_page("", {"task.js": module})
    await play(episode, HERE)
    assert episode.state.report == ["\ufffd", r"\ud83d"] and episode.to_json()


async def test_an_app_can_have_several_pages():
    html = "<a class=at href=next/ target=_blank onclick='sessionStorage.kept = 7'></a>"
    following = """<script>logged = [sessionStorage.kept, performance.now() > 0];
    onbeforeunload = () => false</script>"""
    episode = await open_page(html, {"next/index.html": following})
    await play(episode, HERE)
    assert episode.state.report == ["7", True]
    await play(episode, HERE, Press(keys="alt+left"))
    assert episode.state.report == []
    assert await (await replayed(episode)).picture() == await episode.picture()


async def test_a_page_gets_its_own_folder_and_nothing_else(tmp_path):
    (folder := tmp_path / "site").mkdir()
    (tmp_path / "secret.txt").write_text("secret")
    (folder / "link.txt").symlink_to(tmp_path / "secret.txt")
    (folder / "own.txt").write_text("own")
    with socket.create_server(("127.0.0.1", 0)) as server:
        url = f"http://127.0.0.1:{server.getsockname()[1]}/"
        names = ["own.txt", "link.txt", "..%2Fsecret.txt", f"/{tmp_path}/secret.txt"[1:], url]
        html = button(f"""for (const name of {[*names, (tmp_path / "secret.txt").as_uri()]})
            await fetch(name).then(async (got) => got.ok && log(await got.text()), () => {{}});
          const frame = document.body.appendChild(document.createElement("iframe"));
          log(typeof RTCPeerConnection, typeof frame.contentWindow.RTCPeerConnection);
          frame.src = new Image().src = "{url}"; navigator.sendBeacon("{url}");
          new WebSocket("{url.replace("http", "ws")}")""")
        episode = await open_page(html, folder=folder)
        await play(episode, HERE)
        assert episode.state.report == ["own", "undefined", "undefined"]
        server.settimeout(0.3)
        with pytest.raises(TimeoutError):
            server.accept()


TRACES = {
    "localStorage": ("localStorage.a = 1", "localStorage.a"),
    "sessionStorage": ("sessionStorage.a = 1", "sessionStorage.a"),
    "at the last moment": ("onpagehide = () => (localStorage.a = 1)", "localStorage.a"),
    "IndexedDB": ("indexedDB.open('a')", "(await indexedDB.databases()).length"),
    "cookies": ("document.cookie = 'a=1'", "document.cookie"),
    "caches": ("await caches.open('a')", "await caches.has('a')"),
    "service workers": ("navigator.serviceWorker?.register('task.js')", "navigator.serviceWorker"),
    "window.name": ("window.name = 'a'", "window.name"),
    "history": ("history.pushState(1, '')", "history.length - 1 || history.state"),
    "clipboard": (
        "await navigator.clipboard.writeText('a')",
        "await navigator.clipboard.readText()",
    ),
}


@pytest.mark.parametrize("in_place", [False, True])
async def test_nothing_passes_to_the_next_episode_in_a_tab(one_live_page, in_place):
    for name, (leave, find) in TRACES.items():
        module = f"""export const report = () => logged;
        export async function start() {{ logged = [Boolean({find})] }}"""
        for id in "12":
            episode = await open_page(button(leave), {"task.js": module}, id=id, in_place=in_place)
            assert episode.state.report == [False], name
            await play(episode, HERE)


async def test_a_page_started_in_place_has_forgotten_the_mouse_and_the_focus(one_live_page):
    module = """export const report = () => logged;
    export function start() {
      document.body.innerHTML = "<button class=at id=b></button><button></button>";
      logged = [b.matches(":hover"), document.activeElement.localName];
      onkeyup = () => log(document.activeElement.id);
      onwheel = () => { b.focus(); log(b.matches(":focus-visible")); b.blur() } }"""
    wheel, tab = Scroll(x=9, y=9, dy=9), Press(keys="tab")
    for id, (first, seen) in enumerate([(wheel, True), (tab, "b")] * 2):
        episode = await open_page("", {"task.js": module}, id=str(id), in_place=True)
        await play(episode, first)
        assert episode.state.report == [False, "body", seen]
        await play(episode, HERE)


async def test_nothing_passes_between_pages_that_live_at_once():
    html = """<input class=at oninput="log(value)">
    <script>const channel = new BroadcastChannel("a");
    channel.onmessage = onstorage = () => log("heard");
    onkeyup = () => { channel.postMessage(1); localStorage.a = Math.random();
      log(document.hasFocus()) }
    </script>"""
    first, second = await open_page(html, id="1"), await open_page(html, id="2")
    await play(second, HERE)
    await play(first, HERE, Type(text="a"), Press(keys="ctrl+a ctrl+c"))
    await play(second, Press(keys="ctrl+v"))
    assert second.state.report == [True, True]


async def test_text_is_laid_out_alike_at_every_zoom():
    """Chromium keeps one zoom for all the fonts of a renderer, so it must not matter to them."""
    html = """<p style="font: 10px Arial"><span id=text>Submit</span><img id=baseline>
    <script>log(text.getBoundingClientRect().width, baseline.y - text.offsetTop)</script>"""
    small, large = [await open_page(html, zoom=zoom) for zoom in (1, 2)]
    assert small.state.report == large.state.report == [31.125, 8]


async def test_the_window_is_as_large_as_the_screen():
    html = "<script>log(innerWidth, innerHeight, outerWidth, outerHeight, screen.width)</script>"
    assert await logged(html) == [448] * 5
