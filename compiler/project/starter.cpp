#include "worldc/compiler/project/starter.h"

#include <algorithm>

#include <fmt/core.h>

#include "worldc/compiler/project/config.h"
#include "worldc/format/support/failure.h"
#include "worldc/format/support/files.h"

namespace worldc {
namespace {

constexpr std::string_view kWorldText = R"(<?xml version="1.0" encoding="UTF-8"?>
<!-- 'man worldc-veml-reference' describes every element. Lengths are in metres, and +Y is up. -->
<veml xmlns="http://www.fivesqd.com/schemas/veml/3.0"
      xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance">
  <metadata>
    <title>My world</title>
    <script>scripts/main.js</script>
    <inputevent input="left" event="liftCrate();"/>
  </metadata>
  <environment>
    <background><color>#87ceeb</color></background>

    <entity xsi:type="light" tag="sun">
      <transform xsi:type="scaletransform">
        <position x="0" y="10" z="0"/>
        <rotation x="0.6" y="0" z="0" w="0.8"/>
        <scale x="1" y="1" z="1"/>
      </transform>
    </entity>

    <!-- A primitive needs a color element, but WebVerse ignores it. -->
    <entity xsi:type="planemesh" tag="floor">
      <transform xsi:type="scaletransform">
        <position x="-10" y="0" z="-10"/>
        <rotation x="0" y="0" z="0" w="1"/>
        <scale x="20" y="1" z="20"/>
      </transform>
      <color/>
    </entity>

    <entity xsi:type="cubemesh" tag="crate">
      <transform xsi:type="scaletransform">
        <position x="0" y="0" z="4"/>
        <rotation x="0" y="0" z="0" w="1"/>
        <scale x="1" y="1" z="1"/>
      </transform>
      <color/>
    </entity>
  </environment>
</veml>
)";

constexpr std::string_view kScriptText = R"(// WebVerse runs this once the entities have loaded.
const crate = Entity.GetByTag("crate");
Logging.Log("Click to lift the crate.");

function liftCrate() {
  const at = crate.GetPosition(false);
  crate.SetPosition(new Vector3(at.x, at.y + 0.5, at.z), false);
}
)";

constexpr std::string_view kConfigText = R"(# 'man worldc.toml' lists all the settings.
target = "webverse"

# Where 'worldc export world.veml -o site/index.veml' publishes to.
exclude = ["/site/"]
)";

constexpr std::string_view kAttributesText =
    R"(# To have git compare worlds by meaning, also run these once:
#   git config diff.worldc.command 'worldc diff --git --'
#   git config diff.worldc-source.command 'worldc diff --git --'
*.veml text eol=lf diff=worldc-source
*.world -text diff=worldc
*.glb binary
)";

constexpr std::string_view kGithubText = R"(name: worlds
on: [push, pull_request]
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          lfs: true
      - run: tar -xzf {} --strip-components=1 -C "$RUNNER_TEMP"
      - run: '"$RUNNER_TEMP/bin/worldc" check --format github'
)";

constexpr std::string_view kGitlabText = R"(worlds:
  image: alpine
  script:
    - tar -xzf {} --strip-components=1 -C /usr/local
    - worldc check . --format gitlab > quality.json
  artifacts:
    when: always
    reports:
      codequality: quality.json
)";

struct Template {
  std::filesystem::path path;
  std::string text;
};

/// A link to nothing counts, as writing would follow it.
bool isTaken(const std::filesystem::path& path) {
  std::error_code ignored;
  return exists(symlink_status(path, ignored));
}

}  // namespace

std::vector<StarterFile> writeStarter(const std::filesystem::path& folder,
                                      std::optional<CiService> ci) {
  // The files of a group are of no use without each other.
  std::vector<std::vector<Template>> groups{
      {{kStarterWorld, std::string(kWorldText)}, {"scripts/main.js", std::string(kScriptText)}},
      {{kConfigName, std::string(kConfigText)}},
      {{".gitattributes", std::string(kAttributesText)}}};
  if (ci) {
    groups.push_back(
        {ci == CiService::Github
             ? Template{".github/workflows/worldc.yml", fmt::format(kGithubText, kArchiveInProject)}
             : Template{".gitlab-ci.yml", fmt::format(kGitlabText, kArchiveInProject)}});
  }
  std::vector<StarterFile> files;
  for (const std::vector<Template>& group : groups) {
    const auto taken = std::ranges::find_if(
        group, [&](const Template& one) { return isTaken(folder / one.path); });
    if (taken != group.end()) {
      files.push_back({folder / taken->path});
      continue;
    }
    for (const Template& one : group) {
      const std::filesystem::path above = (folder / one.path).parent_path();
      if (std::error_code failed; !create_directories(above, failed) && failed) {
        throw Failure(
            fmt::format("cannot make the folder '{}': {}", above.string(), failed.message()));
      }
    }
    for (const auto& [path, text] : group) {
      updateFile(folder / path, text);
      files.push_back({folder / path, true});
    }
  }
  return files;
}

}  // namespace worldc
