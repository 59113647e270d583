#include "worldc/compiler/compiler.h"

#include "worldc/compiler/files/find_sources.h"
#include "worldc/tests/support/catch.h"
#include "worldc/tests/support/findings_text.h"
#include "worldc/tests/support/scratch_folder.h"
#include "worldc/tests/support/veml_text.h"

using namespace worldc;
using namespace worldc::test;

namespace {

Compilation compileEntities(const std::string& entities, const CompileOptions& options = {}) {
  return Compiler(options).compile({"test.veml", vemlText({entities})});
}

}  // namespace

TEST_CASE("a derived id depends on the path alone") {
  const std::string barn =
      entityText("container", entityText("light") + entityText("light"), "tag='barn'");
  const World alone = compileEntities(barn).world.value();
  const World later =
      compileEntities(entityText("voxel", entityText("light")) + barn).world.value();
  CHECK(alone.entities[1].idDerived);
  CHECK(alone.entities[1].id != alone.entities[2].id);
  CHECK(alone.entities[2].id == later.entities[4].id);
  CHECK(alone.entities[1].id != later.entities[1].id);
  CHECK(toString(alone.entities[1].id)[14] == '8');
}

TEST_CASE("an error leaves no world, unless it is lowered") {
  const std::string faulty = entityText("light", "", "tag='e' id='lamp'");
  CHECK_FALSE(compileEntities(faulty).world);
  CompileOptions options;
  options.policy.setLevel("invalid-id", Level::Warn);
  CHECK(compileEntities(faulty, options).world.value().entities[0].extras ==
        std::vector<Extra>{{"@id", "lamp"}});
}

TEST_CASE("the depth limit can be raised past what an ordinary stack holds") {
  const std::size_t depth = GENERATE(1000, 3000);
  std::string nested;
  for (std::size_t i = 0; i < depth; ++i) {
    nested += fmt::format("<entity xsi:type='light' tag='e' odd=''>{}", kTransform);
  }
  for (std::size_t i = 0; i < depth; ++i) {
    nested += "</entity>";
  }
  CHECK(compileEntities(nested, {.limits = {.depth = depth}}).world.value().entities.size() ==
        depth);
  CHECK(codesOf(compileEntities(nested, {.limits = {.depth = depth - 1}}).diagnostics) ==
        "limit-exceeded");
}

TEST_CASE("a source past the size limit is refused") {
  CHECK_THAT(wordingOf(compileEntities("", {.limits = {.sourceBytes = 10}}).diagnostics),
             ContainsSubstring("--max-source-size"));
}

TEST_CASE("a folder's sources are found in order, but neither hidden ones nor links") {
  const ScratchFolder folder;
  const std::vector expected{folder.write("a/z.VEML", ""), folder.write("b.veml", "")};
  folder.write(".git/c.veml", "");
  folder.write("notes.txt", "");
  std::filesystem::create_directory_symlink(folder.path(), folder.path() / "loop");
  std::filesystem::create_symlink("/etc/hostname", folder.path() / "link.veml");
  FileSystem files;
  CHECK(findSources(files, folder.path()) == expected);
}

TEST_CASE("a world that would be too large to open is refused") {
  CHECK_THAT(wordingOf(compileEntities("", {.limits = {.worldBytes = 10}}).diagnostics),
             ContainsSubstring("--max-world-size"));
}
