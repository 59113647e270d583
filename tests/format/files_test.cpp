#include "worldc/format/support/files.h"

#include <iterator>

#include "worldc/tests/support/catch.h"
#include "worldc/tests/support/scratch_folder.h"

using namespace worldc;

TEST_CASE("a file is read whole, up to its limit") {
  const test::ScratchFolder folder;
  const auto file = folder.write("five", "12345");
  CHECK(readFile(file, 5) == "12345");
  CHECK_FALSE(readFile(file, 4));
  CHECK_FALSE(readFile("/dev/zero", 100'000));
  CHECK(readFileStart(file, 2) == "12");
  CHECK_THROWS_WITH(readFile(folder.path(), 5), ContainsSubstring("directory"));
}

TEST_CASE("an output replaces the old file only on commit, and leaves nothing else behind") {
  const test::ScratchFolder folder;
  const auto file = folder.write("out", "old");
  const bool commit = GENERATE(false, true);
  {
    OutputFile output(file);
    output.write("new");
    output.flush();
    CHECK(readFile(file, 9) == "old");
    if (commit) {
      output.commit();
    }
  }
  CHECK(readFile(file, 9) == (commit ? "new" : "old"));
  CHECK(std::distance(std::filesystem::directory_iterator(folder.path()), {}) == 1);
}

TEST_CASE("an output keeps the link and the permissions of the file that it replaces") {
  namespace fs = std::filesystem;
  const test::ScratchFolder folder;
  const auto file = folder.write("real", "old");
  fs::permissions(file, fs::perms::owner_all);
  fs::create_symlink(file, folder.path() / "link");
  OutputFile output(folder.path() / "link");
  output.write("new");
  output.commit();
  CHECK(fs::is_symlink(folder.path() / "link"));
  CHECK(readFile(file, 9) == "new");
  CHECK(fs::status(file).permissions() == fs::perms::owner_all);
}
