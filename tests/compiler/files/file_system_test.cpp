#include "worldc/compiler/files/file_system.h"

#include <atomic>

#include "worldc/compiler/compiler.h"
#include "worldc/compiler/files/find_sources.h"
#include "worldc/format/support/failure.h"
#include "worldc/format/support/parallel.h"
#include "worldc/tests/support/catch.h"
#include "worldc/tests/support/scratch_folder.h"
#include "worldc/tests/support/veml_text.h"

using namespace worldc;
using namespace worldc::test;

using PathList = std::vector<std::filesystem::path>;

namespace {

struct Content {
  std::string text;
  std::uint64_t size = 0;

  std::uint64_t byteCount() const { return size; }
};

}  // namespace

TEST_CASE("an overlay is seen by status, lookup, listing and read, until it is removed") {
  const ScratchFolder folder;
  const auto saved = folder.write("saved.xml", "disk");
  const auto unsaved = folder.path() / "new/Unsaved.xml";
  FileSystem files;
  CHECK(*files.read(saved, 9) == "disk");
  CHECK(files.status(unsaved).type == FileType::Missing);

  files.overlay(saved, "edited");
  files.overlay(unsaved, "draft");
  CHECK(*files.read(saved, 9) == "edited");
  CHECK_FALSE(files.read(saved, 5));
  CHECK(files.readStart(unsaved, 2) == "dr");
  CHECK(files.status(unsaved).size == 5);
  CHECK(files.status(unsaved.parent_path()).type == FileType::Folder);
  CHECK(files.lookUp(unsaved, folder.path()).state == FileState::Present);
  CHECK(files.lookUp(folder.path() / "new/unsaved.xml", {}).state == FileState::WrongCase);
  CHECK(findSources(files, folder.path()) == PathList{unsaved, saved});

  files.removeOverlay(saved);
  files.removeOverlay(unsaved);
  CHECK(*files.read(saved, 9) == "disk");
  CHECK_THROWS_AS(files.read(unsaved, 9), Failure);
}

TEST_CASE("one compiler sees a resource appear in the overlay") {
  const ScratchFolder folder;
  const auto files = std::make_shared<FileSystem>();
  const auto source = folder.path() / "world.veml";
  files->overlay(source,
                 vemlText({entityText(
                     "mesh", "<mesh-name>a.obj</mesh-name><mesh-resource>a.obj</mesh-resource>")}));
  Compiler compiler({}, files);
  CHECK(compiler.compile({source}).diagnostics.at(0).code == Code::MissingResource);
  files->overlay(folder.path() / "a.obj", "v 0 0 0");
  CHECK(compiler.compile({source}).diagnostics.empty());
}

TEST_CASE("contents and results are cached by real path until their file is invalidated") {
  const ScratchFolder folder;
  const auto library = folder.write("library.xml", "old");
  const auto other = folder.write("other.xml", "other");
  const auto link = folder.path() / "link.xml";
  std::filesystem::create_symlink(library, link);
  FileSystem files;
  std::atomic<int> computed = 0;
  const auto contentOf = [&](const std::filesystem::path& file) {
    const auto read = [&] {
      ++computed;
      return std::make_shared<const Content>(Content{std::string(*files.read(file, 9))});
    };
    return files.cached<Content>(file, "content", read)->text;
  };
  parallelFor(64, 4, [&](std::size_t i) { contentOf(i % 2 == 0 ? link : other); });
  folder.write("library.xml", "newer");
  CHECK(contentOf(library) == "old");
  CHECK(*files.read(library, 9) == "old");
  CHECK(computed == 2);

  files.invalidate(link);
  CHECK(files.status(library).size == 5);
  CHECK(contentOf(library) == "newer");
  CHECK(contentOf(other) == "other");
  CHECK(computed == 3);
}

TEST_CASE("VEML is not cached, and the oldest contents make room for new ones") {
  const ScratchFolder folder;
  FileSystem files(5);
  for (const char* name : {"first.xml", "second.xml", "world.veml"}) {
    files.read(folder.write(name, "old"), 9);
    folder.write(name, "new");
  }
  CHECK(*files.read(folder.path() / "world.veml", 9) == "new");
  CHECK(*files.read(folder.path() / "second.xml", 9) == "old");
  CHECK(*files.read(folder.path() / "first.xml", 9) == "new");
}

TEST_CASE("a result counts against the cache by its own size, not by its file's") {
  const ScratchFolder folder;
  FileSystem files(100);
  int computed = 0;
  const auto use = [&](const char* name, std::uint64_t size) {
    files.cached<Content>(folder.write(name, "x"), "", [&] {
      ++computed;
      return std::make_shared<const Content>(Content{"", size});
    });
  };
  use("a.xml", 60);
  use("b.xml", 30);
  use("a.xml", 60);
  CHECK(computed == 2);
  use("c.xml", 30);
  use("a.xml", 60);
  CHECK(computed == 4);
}

TEST_CASE("the record shows that a lookup reads only small files within the root") {
  const ScratchFolder folder;
  const auto outside = folder.write("outside.xml", "x");
  const auto config = folder.write("repo/.git/config", "x");
  const auto large = folder.write("repo/art/large.bin", std::string(kLfsPointerLimit, 'x'));
  const auto pointer =
      folder.write("repo/pointer.glb", "version https://git-lfs.github.com/spec/v1");
  const auto root = folder.path() / "repo";
  std::filesystem::create_directory_symlink(folder.path(), root / "up");
  FileSystem files;
  CHECK(files.rootAbove(root / "art") == root);
  CHECK(files.lookUp(outside, root).state == FileState::OutsideRoot);
  CHECK(files.lookUp(root / "up/outside.xml", root).state == FileState::OutsideRoot);
  CHECK(files.lookUp(config, root).state == FileState::InsideGit);
  CHECK(files.lookUp(root / "art", root).state == FileState::NotRegular);
  CHECK(files.lookUp(large, root).state == FileState::Present);
  CHECK(files.lookUp(pointer, root).state == FileState::LfsPointer);
  CHECK(files.filesRead() == PathList{pointer});

  files.read(root / "up/repo/art/large.bin", kLfsPointerLimit);
  CHECK(files.filesRead() == PathList{large, pointer});
}
