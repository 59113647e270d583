#include "worldc/runtime/experiment/batch.h"

#include "worldc/format/support/files.h"
#include "worldc/format/support/parallel.h"
#include "worldc/runtime/experiment/relay.h"
#include "worldc/tests/runtime/stage.h"
#include "worldc/tests/support/catch.h"

namespace worldc::test {
namespace {

std::string resultsOf(const sim::Experiment& experiment, unsigned threads) {
  std::string lines;
  sim::Batch(busyStage().scene(), experiment)
      .run(threads, {.report = [&](const sim::RunResult& run) {
             lines += sim::describeRun(run.seed, run.swept) + " " + run.hash.hex() + "\n";
           }});
  return lines;
}

TEST_CASE("the shards together equal the whole, on any number of threads") {
  sim::Experiment experiment{
      .ticks = 5, .seeds = {3, 5}, .sweeps = {{"guard:patrol.speed", {"1", "2"}}}};
  const std::string whole = resultsOf(experiment, 1);
  CHECK(whole.starts_with("seed 3, guard:patrol.speed=1 "));

  const auto count = GENERATE(1U, 4U, 9U);
  std::string joined;
  for (unsigned number = 1; number <= count; ++number) {
    experiment.shard = {number, count};
    joined += resultsOf(experiment, 3);
  }
  CHECK(joined == whole);
}

TEST_CASE("the runs before one that throws are reported, and none after it") {
  std::vector<std::uint64_t> reported;
  const sim::BatchHooks hooks{
      .prepare =
          [](sim::Simulation& simulation) {
            if (simulation.options().seed % 4 == 3) {
              throw Failure(std::to_string(simulation.options().seed));
            }
          },
      .report = [&](const sim::RunResult& run) { reported.push_back(run.seed); }};
  const sim::Batch batch(busyStage().scene(), {.ticks = 9, .seeds = {0, 20}});
  CHECK_THROWS_WITH(batch.run(6, hooks), "3");
  CHECK(reported == std::vector<std::uint64_t>{0, 1, 2});
}

TEST_CASE("a relay keeps order when it has almost no room") {
  StringSink sink;
  sim::Relay relay(&sink, 1);
  parallelFor(26, 5, [&](std::size_t task) {
    relay.write(task, std::string(1, static_cast<char>('a' + task)));
    relay.write(task, "-");
    relay.finish(task, [&] { sink.text.pop_back(); });
  });
  CHECK(sink.text == "abcdefghijklmnopqrstuvwxyz");
}

}  // namespace
}  // namespace worldc::test
