#include "worldc/tests/compiler/compile_xml3d.h"
#include "worldc/tests/support/scratch_folder.h"
#include "worldc/tests/support/veml_text.h"

using namespace worldc;
using namespace worldc::test;

namespace {

struct Site {
  Site() {
    folder.write("lib/bark.gif", "x");
    folder.write("lib/parts/shapes.xml",
                 xml3dText("<data id='d'>$</data><data id='unused' src='#none'/>"));
    folder.write("lib/trees.xml", xml3dText(R"(
      <material id='m'><texture name='t'><img src='bark.gif'/></texture></material>
      <asset id='tree'><assetmesh src='parts/shapes.xml#d' material='#m' style='transform: translateX(2px)'/></asset>)"));
  }

  Compilation compile(const std::string& body, const CompileOptions& options = {}) const {
    return Compiler(options).compile({folder.path() / "scene.xml", xml3dText(body)});
  }

  static std::string jsonWith(std::string_view value) {
    return fmt::format(
        R"({{"format": "xml3d-json", "version": "0.4.0", "data": {{"position": {{"type": "float3", "seq": [{{"value": {}}}]}}}}}})",
        value);
  }

  ScratchFolder folder;
};

}  // namespace

TEST_CASE_METHOD(Site,
                 "URLs start at the file that holds them, and only what is referenced counts") {
  const Compilation compilation = compile("<model src='lib/trees.xml#tree'/>");
  CHECK(gradesOf(compilation).empty());
  const Library& library = compilation.world.value().library;
  CHECK(library.find(library.materials.at(0).fields, "t")->frames[0].texture->source.text ==
        "lib/bark.gif");
}

TEST_CASE_METHOD(Site, "a finding points into the file that has the fault") {
  const Diagnostic found = compile("<mesh src='lib/parts/shapes.xml#unused'/>").diagnostics.at(0);
  CHECK(found.location.file == folder.path() / "lib/parts/shapes.xml");
  CHECK(found.location.excerpt.marked == "#none");
}

TEST_CASE_METHOD(Site, "a remote document needs a mapping, and a URL from the root needs a root") {
  const std::string remote = "<model src='https://example.com/v1/trees.xml#tree'/>";
  CHECK_THAT(wordingOf(compile(remote).diagnostics),
             ContainsSubstring("--map https://example.com/v1/=DIR"));
  CHECK(meshesOf(compile(remote, {.mappings = {{"https://example.com/v1", folder.path() / "lib"}}}))
            .size() == 1);
  CHECK_THAT(wordingOf(compile("<model src='/lib/trees.xml#tree'/>").diagnostics),
             ContainsSubstring("--root"));
  CHECK(meshesOf(compile("<model src='/lib/trees.xml#tree'/>", {.root = folder.path()})).size() ==
        1);
}

TEST_CASE_METHOD(Site, "a cycle across files is found") {
  folder.write("a.xml", xml3dText("<asset id='a' src='scene.xml#b'/>"));
  const std::string scene = "<asset id='b' src='a.xml#a'/><model src='#b'/>";
  folder.write("scene.xml", xml3dText(scene));
  CHECK(gradesOf(compile(scene)) == "error:reference-cycle");
}

TEST_CASE_METHOD(Site, "xml3d-json is read, with buffers that start at the scene") {
  const std::vector<float> floats{9, 1, 2, 3};
  folder.write("p.bin", {reinterpret_cast<const char*>(floats.data()), 16});
  folder.write("lib/a.json", jsonWith(R"({"url": "p.bin", "byteOffset": 4, "byteLength": 12})"));
  folder.write("lib/b.json", "\xef\xbb\xbf" + jsonWith("[1, 2, 3]"));
  const auto meshes = meshesOf(
      compile("<mesh type='points' src='lib/a.json'/><mesh type='points' src='lib/b.json'/>"));
  CHECK(meshes.at(0).fields.at("position") == std::vector<float>{1, 2, 3});
  CHECK(meshes.at(1).fields == meshes.at(0).fields);
}

TEST_CASE_METHOD(Site, "a file that cannot be used is one finding") {
  folder.write("p.bin", "1234");
  const auto [content, expected] = GENERATE(table<std::string, std::string>({
      {jsonWith(R"({"url": "p.bin", "byteOffset": 4, "byteLength": 12})"), "error:bad-json"},
      {jsonWith(R"({"url": "none.bin", "byteLength": 12})"), "error:missing-resource"},
      {jsonWith(R"(["a"])"), "error:bad-json"},
      {jsonWith("[1, 2"), "error:bad-json"},
      {R"({"asset": {"version": "2.0"}})", "warning:unresolved-data"},
      {"solid cube", "warning:unresolved-data"},
  }));
  folder.write("shape.dat", content);
  CHECK(gradesOf(compile("<mesh src='shape.dat'/><mesh src='shape.dat'/>")) == expected);
}

TEST_CASE_METHOD(Site, "a fragment draws one asset") {
  const std::string library = folder.path() / "lib/trees.xml";
  CHECK(near(meshesOf(Compiler({}).compile(SourceFile::named(library + "#tree"))).at(0).at(),
             {2, 0, 0}));
  CHECK(meshesOf(Compiler({}).compile(SourceFile::named(library))).empty());
  CHECK_THAT(wordingOf(Compiler({}).compile(SourceFile::named(library + "#tre")).diagnostics),
             ContainsSubstring("did you mean 'tree'?"));
}

TEST_CASE_METHOD(Site, "VEML bakes an asset in, mirrored in X and scaled to its size") {
  const auto bake = [&](std::string_view url, std::string_view transform) {
    const std::string files =
        fmt::format("<mesh-name>{}</mesh-name><mesh-resource>lib/trees.xml</mesh-resource>", url);
    return Compiler({}).compile(
        {folder.path() / "w.veml", vemlText({entityText("mesh", files, "tag='e'", transform)})});
  };
  CHECK(near(meshesOf(bake("lib/trees.xml#tree", kTransform)).at(0).at({1, 1, 1}), {-3, 1, 1}));
  const std::string sized =
      "<transform xsi:type='sizetransform'><position/><rotation/><size x='2' y='5'/></transform>";
  CHECK(near(meshesOf(bake("lib/trees.xml#tree", sized)).at(0).at({1, 1, 1}), {-6, 5, 1}));
  folder.write(
      "turned.xml",
      xml3dText(
          "<asset id='a'><assetmesh style='transform: rotateZ(45deg)'>$</assetmesh></asset>"));
  CHECK(meshesOf(bake("turned.xml#a", sized)).at(0).at({1, 0, 0}).y == Approx(5));
  CHECK(gradesOf(bake("lib/trees.xml#m", kTransform)) == "error:wrong-target");
}
