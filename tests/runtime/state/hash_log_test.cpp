#include "worldc/runtime/state/hash_log.h"

#include "worldc/format/support/files.h"
#include "worldc/tests/runtime/stage.h"
#include "worldc/tests/support/catch.h"

namespace worldc::test {
namespace {

TEST_CASE("a hash log reads back, and tells how a run differs") {
  StringSink file;
  sim::writeHashLogHeader(file, 7, 30);
  sim::writeHashLogLine(file, 5, Digest{{1}});
  sim::writeHashLogLine(file, 6, Digest{{2}});
  const sim::HashLog log = sim::readHashLog(file.text, "log");

  CHECK((log.seed == 7 && log.rate == 30));
  CHECK_FALSE(log.differenceAt(4, Digest{}));
  CHECK_FALSE(log.differenceAt(6, Digest{{2}}));
  CHECK(log.differenceAt(5, Digest{{2}}));
  CHECK(log.differenceAt(7, Digest{{2}}) == "they end at tick 6");

  sim::writeHashLogLine(file, 8, Digest{});
  CHECK_THROWS_WITH(sim::readHashLog(file.text, "log"),
                    "cannot read line 7 of 'log': expected tick 7, not 8");
}

TEST_CASE("a hash log that ends before its first whole hash is refused") {
  StringSink file;
  sim::writeHashLogHeader(file, 7, 30);
  sim::writeHashLogLine(file, 0, Digest{});
  for (std::size_t length = 0; length + 1 < file.text.size(); ++length) {
    CHECK_THROWS_AS(sim::readHashLog(file.text.substr(0, length), "log"), Failure);
  }
}

TEST_CASE("a hash log that states its last tick cannot vouch for its run if it is cut anywhere") {
  StringSink file;
  sim::writeHashLogHeader(file, 7, 30, 11);
  for (std::uint64_t tick = 9; tick <= 11; ++tick) {
    sim::writeHashLogLine(file, tick, Digest{});
  }
  const auto vouches = [&](std::size_t length) {
    try {
      const sim::HashLog log = sim::readHashLog(file.text.substr(0, length), "log");
      return !log.differenceAt(log.endOfRun(), Digest{});
    } catch (const Failure&) {
      return false;
    }
  };
  for (std::size_t length = 0; length <= file.text.size(); ++length) {
    CHECK(vouches(length) == (length + 1 >= file.text.size()));
  }
}

}  // namespace
}  // namespace worldc::test
