#include <sys/stat.h>

#include "worldc/compiler/compiler.h"
#include "worldc/tests/support/catch.h"
#include "worldc/tests/support/findings_text.h"
#include "worldc/tests/support/scratch_folder.h"
#include "worldc/tests/support/veml_text.h"

using namespace worldc;
using namespace worldc::test;

namespace {

/// A repository with a world in `site/`, and a file outside it.
struct Repository {
  Repository() {
    folder.write("outside.obj", "x");
    folder.write("repo/.git/config", "x");
    folder.write("repo/shared/Tree.obj", "x");
    folder.write("repo/site/big rock.obj", "x");
    folder.write("repo/site/lfs.obj", "version https://git-lfs.github.com/spec/v1\n");
    std::filesystem::create_symlink(folder.path() / "outside.obj", site / "link.obj");
    ::mkfifo((site / "pipe.obj").c_str(), 0600);
  }

  std::string findingsFor(std::string_view url, const CompileOptions& options = {}) const {
    const std::string mesh =
        fmt::format("<mesh-name>{0}</mesh-name><mesh-resource>{0}</mesh-resource>", url);
    const auto found = Compiler(options)
                           .compile({site / "w.veml", vemlText({entityText("mesh", mesh)})})
                           .diagnostics;
    return found.empty() ? "" : codesOf(found) + ": " + wordingOf(found);
  }

  ScratchFolder folder;
  std::filesystem::path site = folder.path() / "repo/site";
};

}  // namespace

TEST_CASE_METHOD(Repository, "local files are found, and remote ones are left alone") {
  const char* url = GENERATE("../shared/Tree.obj", "big rock.obj", "big%20rock.obj?v=2#part",
                             "https://example.com/a.obj", "data:model/gltf+json,{}");
  CHECK(findingsFor(url).empty());
}

TEST_CASE_METHOD(Repository,
                 "a file that cannot be used is one finding, however often it is named") {
  const auto [url, code, says] = GENERATE(table<const char*, std::string, std::string>({
      {"none/at/all.obj", "missing-resource", "does not exist (named 2 times)"},
      {"../shared/Tre.obj", "missing-resource", "did you mean '../shared/Tree.obj'?"},
      {"../Shared/tree.obj", "missing-resource", "letter case"},
      {"lfs.obj", "missing-resource", "Git LFS"},
      {"pipe.obj", "missing-resource", "not a regular file"},
      {"C:/models/a.obj", "missing-resource", "one machine"},
      {"file:///etc/hostname", "missing-resource", "one machine"},
      {"../../outside.obj", "outside-root", "is outside the root"},
      {"%2e%2e/%2e%2e/outside.obj", "outside-root", "is outside the root"},
      {"link.obj", "outside-root", "is outside the root"},
      {"../.git/config", "outside-root", "is inside .git"},
  }));
  const std::string found = findingsFor(url);
  CHECK(found.substr(0, found.find(':')) == code);
  CHECK_THAT(found, ContainsSubstring(says));
}

TEST_CASE_METHOD(Repository, "--root replaces the repository as the root") {
  CHECK(findingsFor("../../outside.obj", {.root = folder.path()}).empty());
  CHECK_THAT(findingsFor("../shared/Tree.obj", {.root = site}), ContainsSubstring("outside-root"));
}

TEST_CASE_METHOD(Repository, "--map checks remote files in a local copy, and stays within it") {
  const CompileOptions options{.mappings = {{"https://cdn.example/lib", site / "../shared"}}};
  CHECK(findingsFor("https://cdn.example/lib/Tree.obj", options).empty());
  CHECK(findingsFor("https://cdn.example/library/x.obj", options).empty());
  CHECK_THAT(findingsFor("https://cdn.example/lib/x.obj", options),
             ContainsSubstring("missing-resource"));
  CHECK_THAT(findingsFor("https://cdn.example/lib/../site/lfs.obj", options),
             ContainsSubstring("outside-root"));
}

TEST_CASE_METHOD(Repository,
                 "references start at the real folder of a source that is reached through a link") {
  std::filesystem::create_directory_symlink(site, folder.path() / "shortcut");
  site = folder.path() / "shortcut";
  CHECK(findingsFor("../shared/Tree.obj").empty());
}
