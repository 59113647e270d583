from conftest import CANVAS_TRANSFORM, TRANSFORM, entity, older, terrain, veml

BARE = "<veml>\n" + veml(entity()).split("\n", 2)[2]
REMOTE = "<mesh-name>https://example.org/a.glb</mesh-name><mesh-resource/>"
CAR = entity("automobile", content=REMOTE + "<mass>1</mass><automobile-type>default</automobile-type>")
ALL_FLAGS = "<left-vr-pointer>ui</left-vr-pointer><right-vr-pointer>ui</right-vr-pointer><turn-locomotion>snap</turn-locomotion>"


def with_metadata(content, entities=""):
    return veml(entities).replace("</title>", "</title>" + content)


def with_script(entities):
    return with_metadata("<script>function show(ground) { ground.SetInteractionState(1); }</script>", entities)


def label(attributes):
    return f'<entity xsi:type="text" tag="t" text="Hi" {attributes}>{CANVAS_TRANSFORM}</entity>'


def on_canvas(content):
    return veml(entity("canvas", content=content))


# Each source, with what it gives under the target. Without the target, none has an error or a note.
CASES = {
    "plain": (veml(entity()), ""),
    "bare": (BARE, "warning:missing-namespace"),
    "bare-with-attribute": (BARE.replace("<veml>", '<veml lang="en">'), "error:missing-namespace warning:unknown-attribute"),
    "bare-with-old-name": (BARE + "<!-- lightentity -->", "warning:missing-namespace error:webverse-old-type-name"),
    "declaration": ("<?xml version='1.0' encoding='utf-8'?>" + veml(), ""),
    "short-declaration": ('<?xml version="1.0"?>' + veml(), "error:webverse-declaration"),
    "spaced-declaration": ('<?xml version="1.0" encoding="UTF-8" ?>' + veml(), "error:webverse-declaration"),
    "mixed-quotes": ("<?xml version='1.0' encoding=\"UTF-8\"?>" + veml(), "error:webverse-declaration"),
    "standalone": ('<?xml version="1.0" encoding="UTF-8" standalone="yes"?>' + veml(), "error:webverse-declaration"),
    "doctype": ("<!DOCTYPE veml>" + veml(), "error:webverse-declaration"),
    "mark": ("\ufeff" + veml(), "error:webverse-encoding"),
    "utf-16": (veml().encode("utf-16"), "error:webverse-encoding"),
    "old-name-in-tag": (veml(entity(attributes='tag="my-meshentity"')), "error:webverse-old-type-name"),
    "other-word": (veml(entity(attributes='tag="identity"')), ""),
    "unknown-capability": (with_metadata("<capability>warp</capability>"), "error:unknown-word"),
    "later-capability": (with_metadata("<capability>http</capability><capability>warp</capability>"), "warning:unknown-word"),
    "partial-flags": (older(with_metadata("<controlflags><turn-locomotion>snap</turn-locomotion></controlflags>")), "error:webverse-control-flags"),
    "partial-flags-3.0": (with_metadata("<controlflags><turn-locomotion>snap</turn-locomotion></controlflags>"), ""),
    "whole-flags": (older(with_metadata(f"<controlflags>{ALL_FLAGS}</controlflags>")), "note:webverse-ignores"),
    "untyped-service": (with_metadata('<synchronizationservice id="s" address="a:1"/>'), "error:incomplete-setting"),
    "script-query": (with_metadata("<script>https://example.org/a.js?v=1</script>"), "error:script-url-suffix"),
    "no-wheels": (older(veml(CAR)), "error:webverse-wheels"),
    "no-wheels-3.0": (veml(CAR), ""),
    "untyped": (veml(f'<entity tag="e">{TRANSFORM}</entity>'), "error:untyped-entity"),
    "font_size": (on_canvas(label('font_size="9"')), "error:unknown-attribute"),
    "no-font-size": (on_canvas(label("")), "error:default-assumed"),
    "tiny-font": (on_canvas(label('font-size="0.5"')), "error:webverse-font-size"),
    "odd-font": (on_canvas(label('font-size="9.5"')), "note:webverse-differs"),
    "no-canvas": (veml(label('font-size="9"')), "error:outside-canvas"),
    "throwing-colour": (on_canvas(label('font-size="9" color="orange"')), "error:bad-color"),
    "grey-colour": (on_canvas(label('font-size="9" color="#fff"')), "warning:bad-color"),
    "primitive-colour": (veml(entity("cubemesh", content="<color>red</color>") * 2), "note:webverse-ignores"),
    "spaced-url": (veml(entity("mesh", content=REMOTE.replace("a.glb", "a b.glb"))), "error:webverse-url"),
    "padded-url": (veml(entity("mesh", content=REMOTE.replace(".glb", ".glb\n"))), "error:url-whitespace"),
    "flat-terrain": (with_script(terrain("0,0;0,0")), ""),
    "heightmap": (with_script(terrain("0,1;1,2")), "note:webverse-differs note:webverse-differs"),
    "trailing": (with_script(terrain("0,0;0,0;")), "error:terrain-trailing-separator"),
    "no-heights": (with_script(terrain("").replace('heights=""', "")), "error:webverse-terrain"),
    "capital-type": (with_script(terrain("0,0;0,0", 'type="Hybrid"')), "error:webverse-terrain"),
    "voxel-type": (with_script(terrain("0,0;0,0", 'type="voxel"')), "error:webverse-terrain"),
    "terrain-1.1": (older(with_script(terrain("0,0;0,0")), "1.1"), "error:webverse-terrain"),
    "behaviour": (veml(entity(content="<sim:falling/>")), ""),
}


def test_the_target_knows_each_trap_and_only_the_target(findings, write):
    for name, (source, _) in CASES.items():
        write(f"{name}.veml", source)
    assert findings(".", "--target", "webverse", status=1) == {f"{name}.veml": codes for name, (_, codes) in CASES.items() if codes}
    assert not [codes for codes in findings(".", status=0).values() if "note:" in codes]


def test_a_note_fails_nothing_unless_it_is_denied_by_name(worldc):
    source = CASES["primitive-colour"][0]
    flags = ["check", "-", "--target", "webverse", "--deny"]
    assert "(and 1 more like it)" in worldc(*flags, "warnings", input=source).stdout
    worldc(*flags, "webverse-ignores", input=source, status=1)
