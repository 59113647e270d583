"""What `check` finds in a world's JavaScript."""

import json
from xml.sax.saxutils import escape, quoteattr

import pytest

from conftest import CANVAS_TRANSFORM, SAMPLES, entity, veml


def scripted(*scripts, events="", entities=entity("light", 'tag="door"')):
    return veml(entities).replace("</title>", "</title>" + "".join(f"<script>{escape(one)}</script>" for one in scripts) + events)


def on_canvas(kind, attributes):
    return entity("canvas", 'tag="hud"', f'<entity xsi:type="{kind}" tag="part" {attributes}>{CANVAS_TRANSFORM}</entity>')


@pytest.fixture
def check(worldc, write):
    """Checks a source, and gives its findings."""

    def run(source, *flags, status=0):
        write("world.veml", source)
        return json.loads(worldc("check", "world.veml", "--format", "json", *flags, status=status).stdout)["diagnostics"]

    return run


def brief(found):
    return [f"{one['file']}:{one['line']}:{one['column']} {one['code']}" for one in found]


SOUND = {
    "globals that are assigned": ["a = 1; globalThis.b = 1; this.c = 1; function f() { this.d = 1 }", "a + b + c + d"],
    "a later script's function": ["function early() { later() }", "function later() {}"],
    "a block's function": ["if (true) { function f() {} }", "f()"],
    "declared in a string": ['Time.SetTimeout("var fromTimer = 1", 1); function f() { return fromTimer }'],
    "probed names": ["if (typeof maybe === 'function') maybe(); if (globalThis.other) other()"],
    "code for another host": ["if (typeof module !== 'undefined') { module.exports = require('a') }"],
    "a library that takes the global object": ["(function (root) { root.Lib = {} })(this)", "Lib"],
    "with and arguments": ["function f(o) { with (o) { anything(arguments) } }"],
    "a class that hides the API's": ["class Camera { static Zoom() {} }", "Camera.Zoom()"],
    "first letters": ["Logging.log(Vector3.Zero.ToString()); Vector3.op_Addition(Vector3.one, Vector3.one)"],
    "a probed member": ["if (Input.IsAR) Input.IsAR.toString(); Vector3.Lerp?.()"],
    "a script's own method": ["class A { GetPosition() {} } function f(a) { a.GetPosition() }"],
    "a method added to an entity": ["var e = Entity.GetByTag('door'); e.Open = () => 1; e.Open()"],
    "a variable of two types": ["var v = Vector3.zero; v = new (class { Go() {} })(); v.Go()"],
    "spread arguments": ["new Color(...[1, 0, 0, 1])"],
    "tags that scripts make": ["function f(e, i) { e.tag = 'gate'; e.tag = `car${i}` } Entity.GetByTag('gate'); Entity.GetByTag('car7')"],
    "a tag in JSON": ["""ContainerEntity.Create('{"tag": "pier"}'); Entity.GetByTag('pier')"""],
    "computed code": ["function go() {} function f(a, b) { Time.SetTimeout('go(' + a + ');' + b, 1); Time.SetTimeout(`go${a}(`, 1) }"],
    "an overload's callback": ["MeshEntity.Create(null, null, [], Vector3.zero, Quaternion.identity, Vector3.one, false, 'no-function')"],
    "a listener": ["World.on(Events.World.Ready, () => 1); Voice.OnError('Logging.Log')"],
    "a block in a timer": ["Time.SetInterval('{ const a = 1 } var b', 1)"],
    "a remote script": ["https://example.org/lib.js", "fromLib(); console.log(); Entity.GetByTag('x').Glow"],
    "fetched code": ["function got(r) { Scripting.RunScript(r.text); fromFetched() }"],
    "fetched code with an ending": ["function got(r) { Scripting.RunScript(r + ';ready()'); Lib.go() }"],
    "eval": ["eval('var q'); q"],
    "aliases of the global object": ["(function () { var g = this; g.A = 1 })()", "var G = Function('return this')(); G.B = A", "B"],
    "computed globals": ["for (const i of [0]) globalThis[`click${i}`] = () => 1; click0()"],
    "fallbacks": ["var log = typeof Logging !== 'undefined' ? Logging.Log : console.log; if ('IsAR' in Input) Input.IsAR()"],
    "an early return": ["function f() { if (typeof document === 'undefined') return; alert(1) }"],
    "joined tags": ["var a = 'red', b = 'car', t = [`${a}_${b}`, 'L' + 1]; Entity.GetByTag('red_car'); Entity.GetByTag('L0')"],
    "fetched entities": ["function got(r) { MeshEntity.CreateCollection(r); Entity.GetByTag('tree') }"],
    "a computed method": ["var api = {}; for (const n of []) api['do' + n] = 1; api.doOpen()"],
    "a bundle": ["function __webpack_require__() { window.Lib = nowhere; Vector3.Nope() }", "Lib"],
    "a minified library": ["".join(f"function f{i}(){{nowhere();return {i}}}" for i in range(40))],
}

FAULTY = [
    ("var walkSpeed; walkSped", "undefined-name", "did you mean 'walkSpeed'"),
    ("function f(height) { return heigth }", "undefined-name", "did you mean 'height'"),
    ("class A { f() { count = 1 } }", "undefined-name", "strict code"),
    ("count += 1", "undefined-name", "'count' is not defined"),
    ("function A() { this.speed = 1 } new A(); speed", "undefined-name", "this.speed"),
    ("function f(id) { Time.SetTimeout('Logging.Log(id)', 1) }", "undefined-name", "global scope"),
    ("const code = `\\u006eope()`; Time.SetTimeout(code, 1)", "undefined-name", "'nope'"),
    ("window.Lib = {}; Lib", "browser-name", "globalThis"),
    ("if (typeof module !== 'undefined') module.exports = 1; else console.log(1)", "browser-name", "console"),
    ("Context.DefineContext('a', this); AsyncJSON.Parse('1', 'gone')", "unknown-function", "gone"),
    ("class A { f() { Time.SetTimeout('this.f()', 1) } }", "undefined-name", "global object"),
    ("class A { f() { Time.SetTimeout(this.f, 1) } }", "callback-form", "never runs"),
    ("class A { f() { Time.SetTimeout(this.f.bind(this), 1) } }", "callback-form", "never runs"),
    ("function f() { Time.SetTimeout('const a = f()', 1) }", "redeclared-name", "second time"),
    ("function f(o) { return o.deltaTime || Time.deltaTime }", "unknown-member", "Date.now"),
    ("const C = { model: 'a.glb' }; MeshEntity.Create(JSON.stringify({ meshObject: C.model }))", "missing-resource", "a.glb"),
    ("function f(x) { MeshEntity.Create(`{\"meshObject\": \"a.glb\", \"x\": ${x}}`) }", "missing-resource", "a.glb"),
    ("function f(p, x) { p.LoadFromURL('a.html?x=' + x) }", "missing-resource", "'a.html'"),
    ("class A { function f() {} }", "script-syntax", "without it"),
    ("setTimeout(() => 1)", "browser-name", "Time.SetTimeout"),
    ("new A(); class A {}", "used-before-defined", "move the declaration"),
    ("const Events = {}", "redeclared-name", "World API"),
    ("Time.SetInterval('let a = 1, b', 1)", "redeclared-name", "second time"),
    ("Quaternion.Euler(0, 0, 0)", "unknown-member", "FromEulerAngles"),
    ("InteractionState.Fixed", "unknown-member", "Hidden, Physical, Placing or Static"),
    ("Events.world", "unknown-member", "'World'"),
    ("Entity.getbytag('door')", "unknown-member", "GetByTag"),
    ("Vector3.magnitude", "unknown-member", "instance"),
    ("new MeshEntity()", "unknown-member", "MeshEntity.Create"),
    ("Entity.GetByTag('door').SetText('a')", "unknown-member", "LightEntity"),
    ("Entity.GetByTag('door').GetParent().SetText('a')", "unknown-member", "declared type"),
    ("let e = null; function f(id) { e = Entity.Get(id) } function g() { e.hide() }", "unknown-member", "no entity"),
    ("function f(e) { e.SetVisible(true) }", "unknown-member", "neither"),
    ("class A { move() {} } const a = new A(); a.mvoe()", "unknown-member", "mvoe"),
    ("function f(e) { e.SetPosition(Vector3.zero) }", "argument-count", "SetPosition(position, local, [synchronizeChange])"),
    ("Logging.LogError('a', 1)", "argument-count", "takes 1 argument, but is given 2"),
    ("new Date()", "argument-count", "Date.now"),
    ("new MQTTClient('h', 1, true, 'tcp', null, null, null, null)", "argument-count", "takes 9"),
    ("Date.now()", "api-misuse", "property"),
    ("Vector3.zero = 1", "api-misuse", "read-only"),
    ("Entity.Get('door')", "api-misuse", "GetByTag"),
    ("function f(id) { MeshEntity.Get(id) }", "api-misuse", "Entity.Get"),
    ("HTTPNetworking.Fetch('scores.json', null)", "api-misuse", "whole URL"),
    ("function loaded() {} AsyncJSON.Parse('1', 'laoded')", "unknown-function", "did you mean 'loaded'"),
    ("const done = () => 1; AsyncJSON.Parse('1', 'done')", "unknown-function", "'function' or 'var'"),
    ("var done = 1; AsyncJSON.Parse('1', 'done')", "unknown-function", "not a function"),
    ("function done() {} AsyncJSON.Parse('1', 'done()')", "callback-form", "write 'done'"),
    ("function tick() {} Time.SetInterval('tick', 1)", "callback-form", "write 'tick()'"),
    ("function tick() {} Time.SetInterval(tick, 1)", "callback-form", '"tick();"'),
    ("Time.SetTimeout(() => 1, 1)", "callback-form", "never runs"),
    ("function f() {} World.on('ready', 'f')", "callback-form", "without quotes"),
    ("function f() {} Time.SetTimeout('f(?)', 1)", "unreplaced-placeholder", "not replaced"),
    ("function f() {} new WebSocket('ws://h').AddEventListener('open', 'f(?)')", "unreplaced-placeholder", "evt"),
    ("Time.SetTimeout('f(', 1)", "script-syntax", "never closed"),
    ("Entity.GetByTag('Door')", "unknown-tag", "did you mean 'door'"),
    ("const sky = 'sky.png'; Environment.SetSkyTexture(sky)", "missing-resource", "sky.png"),
    ("new TerrainEntityLayer().diffuseTexture = 'a.png'", "missing-resource", "a.png"),
]


@pytest.mark.parametrize("name", SOUND)
def test_sound_code_has_no_finding(check, name):
    assert check(scripted(*SOUND[name])) == []


@pytest.mark.parametrize("script, code, says", FAULTY)
def test_a_fault_gets_one_warning(check, script, code, says):
    [found] = check(scripted(script))
    assert (found["code"], found["severity"]) == (code, "warning")
    assert says in f"{found['message']} {found['help']}"


@pytest.mark.parametrize(
    "event, code",
    [
        ('input="move" event="go(?);"', None),
        ('input="KEY" event="go(?)"', None),
        ('input="endmove" event="go(?);"', "unreplaced-placeholder"),
        ('input="left" event="go(go ? 1 : 2);"', None),
        ('input="look" event="go(go ? 1 : 2);"', "script-syntax"),
        ('input="left" event="go"', "callback-form"),
        ('input="left" event="og()"', "undefined-name"),
        ('input="left" event="let a = go()"', "redeclared-name"),
    ],
)
def test_an_input_event_is_code(check, event, code):
    assert [one["code"] for one in check(scripted("function go() {}", events=f"<inputevent {event}/>"))] == [code] * bool(code)


def test_findings_point_through_references_and_escapes(check, write):
    write("main.js", b"\xef\xbb\xbf// caf\xe9\r\nTime.SetTimeout('\\t\\u0020first()', 1);\r\n")
    source = scripted("main.js", "1 < 2 && second()", entities=on_canvas("button", f"on-click-event={quoteattr('1 < 2 && third()')}"))
    lines = source.splitlines()
    assert brief(check(source)) == [
        "main.js:2:26 undefined-name",
        f"world.veml:3:{lines[2].index('second') + 1} undefined-name",
        f"world.veml:5:{lines[4].index('third') + 1} undefined-name",
    ]


def test_scripts_share_one_scope_in_order(check, write):
    write("a.js", "const limit = 1;\nvar both;\nlater();")
    write("b.js", "var both;\nvar limit;\nfunction later() {}")
    assert brief(check(scripted("a.js", "b.js"))) == ["a.js:3:1 used-before-defined", "b.js:2:5 redeclared-name"]
    assert "listed twice" in check(scripted("b.js", "class A {}", "a.js", "./a.js"))[-1]["message"]


def test_a_broken_script_withholds_only_what_it_may_define(check, write):
    write("broken.js", "function helper( {\nnope();")
    assert [one["code"] for one in check(scripted("broken.js", "helper(); other()"))] == ["script-syntax", "undefined-name"]
    assert [one["code"] for one in check(scripted("absent.js", "other(); Vector3.Nope"), status=1)] == ["missing-resource", "unknown-member"]


def test_errors_in_the_markup_do_not_stop_it(check):
    found = check(scripted("Entity.GetByTag('e'); nope()", entities=entity("lihgt")), status=1)
    assert [one["code"] for one in found] == ["undefined-name", "unknown-type"]


def test_for_webverse_what_is_certain_to_fail_is_an_error(check):
    source = scripted("nope(); Entity.GetByTag('x'); Environment.SetSkyTexture('a.png')", entities=entity("light", 'tag="e" on-load-event="gone()"'))
    found = [(one["code"], one["severity"]) for one in check(source, "--target", "webverse", status=1) if one["severity"] != "note"]
    assert found == [("undefined-name", "error"), ("unknown-tag", "warning"), ("missing-resource", "error"), ("undefined-name", "warning")]


def test_repeats_fold_after_comments_have_suppressed_theirs(check, write):
    write(
        "main.js",
        "// worldc: allow browser-name (for tests)\nfunction f() {\n  console.log(1);\n}\n"
        "console.log(2); // worldc: allow browser-name\nconsole.log(3);\nconsole.warn(4);\n"
        "/* worldc: allow-file undefined-name, unknown-tag */\nnope();\nif (f) {\n  // worldc: allow api-misuse\n}\nf();\n",
    )
    found = check(scripted("main.js", "/* worldc: allow-file unknown-member */ Vector3.Nope", "Vector3.Nope"))
    assert brief(found)[:3] == ["main.js:6:1 browser-name", "main.js:8:39 unused-suppression", "main.js:11:3 bad-suppression"]
    assert "(and 1 more like it)" in found[0]["message"]
    assert [one["code"] for one in found[3:]] == ["unknown-member"]


def test_levels_baselines_and_further_globals_apply(check, write):
    write("lib/a.js", "console.log(handedOver);")
    write("worldc.toml", 'globals = ["handedOver"]\n[[override]]\npaths = ["lib/"]\nlevels = { browser-name = "deny" }')
    assert brief(check(scripted("lib/a.js"), status=1)) == ["lib/a.js:1:1 browser-name"]
    check(scripted("lib/a.js"), "--baseline", "known.json")
    write("lib/a.js", "\n\nconsole.log(handedOver); alert();")
    assert brief(check(scripted("lib/a.js"), "--baseline", "known.json", status=1)) == ["lib/a.js:3:26 browser-name"]


def test_fix_mends_the_form_of_a_handler(worldc, write):
    def world(message, event):
        panel = on_canvas("html", f'url="https://example.org/" on-message="{message}"')
        return scripted("function go() {}", events=f'<inputevent input="left" event="{event}"/>', entities=panel)

    source = write("world.veml", world("go(?);", "go"))
    worldc("fix", "world.veml")
    assert source.read_text() == world("go", "go()")


def test_scripts_have_the_limits_of_sources(check, write):
    write("deep.js", "x = " + "[" * 100_000)
    write("long.js", "x = 1" + " + 1" * 20_000)
    assert brief(check(scripted("deep.js", "long.js"), status=1)) == ["deep.js:1:1005 limit-exceeded"]
    assert brief(check(scripted("long.js"), "--max-source-size", "10kB", status=1)) == ["long.js:1:1 limit-exceeded"]


def test_the_sample_works_in_webverse(worldc):
    assert "0 errors and 0 warnings" in worldc("check", SAMPLES / "lighthouse", "--target", "webverse", "--strict").stdout
