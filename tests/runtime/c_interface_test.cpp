#include "worldc/format/file/world_file.h"
#include "worldc/format/support/files.h"
#include "worldc/runtime/c/worldc.h"
#include "worldc/tests/runtime/stage.h"
#include "worldc/tests/support/catch.h"
#include "worldc/tests/support/scratch_folder.h"

namespace worldc::test {
namespace {

bool errorMentions(std::string_view text) {
  return std::string_view(worldc_error()).find(text) != std::string_view::npos;
}

TEST_CASE("the C interface reports failures, and is unharmed by them") {
  const ScratchFolder folder;
  const std::string file = folder.write("busy.world", packWorld(busyStage().world).bytes);
  CHECK(worldc_open(nullptr, 0, 60) == nullptr);
  CHECK(worldc_open(file.c_str(), 0, 0) == nullptr);
  CHECK(errorMentions("the rate 0"));
  CHECK_FALSE(worldc_step(nullptr, 1));

  const std::unique_ptr<worldc_simulation, decltype(&worldc_close)> run(
      worldc_open(file.c_str(), 3, 60), worldc_close);
  REQUIRE(worldc_step(run.get(), 50));
  CHECK_FALSE(worldc_set(run.get(), "guard:patrol.speed", "1"));
  CHECK(errorMentions("before the first tick"));
  CHECK_FALSE(worldc_restore(run.get(), "nonsense", 8));
  CHECK_FALSE(worldc_step(run.get(), UINT64_MAX));
  CHECK(worldc_path(run.get(), UINT64_MAX) == nullptr);

  sim::Simulation same(busyStage().scene(), {.seed = 3});
  same.step(50);
  CHECK(worldc_hash(run.get()) == same.hash().hex());
  const worldc_pose* poses = nullptr;
  std::size_t count = 0;
  REQUIRE(worldc_poses(run.get(), "d?g", &poses, &count));
  REQUIRE(count == 1);
  CHECK(poses->position[0] == poseOf(same, "/dog").position.x);
}

}  // namespace
}  // namespace worldc::test
