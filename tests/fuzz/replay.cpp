// Runs each target on its seeds, on all that fuzzing has found, and on a few seeded mutants.

#include <algorithm>
#include <exception>

#include <fmt/core.h>

#include "worldc/tests/fuzz/inputs.h"
#include "worldc/tests/fuzz/markup_mutator.h"
#include "worldc/tests/fuzz/targets.h"

namespace worldc::fuzz {
namespace {

constexpr std::uint64_t kMutants = 60;

/// Returns whether the target accepted the input.
bool replay(const Target& target, std::string_view input, const std::string& label) {
  // First, so that the last line names the input if a sanitiser ends the program.
  fmt::print(stderr, "{}: {}\n", target.name, label);
  // A block of the exact size lets ASan see a read past the end.
  const std::vector<char> block(input.begin(), input.end());
  return target.run({block.data(), block.size()});
}

void replayMutants(const Target& target, const Inputs& seeds) {
  const std::optional<MarkupMutator> mutator =
      target.kind == InputKind::Markup ? std::optional<MarkupMutator>(seeds) : std::nullopt;
  std::uint64_t accepted = 0;
  for (std::uint64_t number = 0; number < kMutants; ++number) {
    sim::Random random(number);
    const auto editBytes = [&](std::string& text) {
      text.replace(random.next() % (text.size() + 1), 1, 1, static_cast<char>(random.next()));
    };
    std::string mutant = seeds[number % seeds.size()];
    mutator ? mutator->mutate(mutant, random, editBytes) : editBytes(mutant);
    accepted += replay(target, mutant, fmt::format("mutant {}", number)) ? 1U : 0U;
  }
  require(accepted > 0 && accepted < kMutants, "some mutants are accepted, and some refused");
}

void replayAll(const Target& target) {
  const Inputs seeds = seedsOf(target);
  require(!seeds.empty(), "a target has seeds");
  for (std::size_t i = 0; i < seeds.size(); ++i) {
    require(replay(target, seeds[i], fmt::format("seed {}", i)), "a seed is accepted");
  }
  for (const std::filesystem::path& find : filesBelow(fuzzFolder() / "finds" / target.name)) {
    replay(target, contentOf(find), find.filename());
  }
  replayMutants(target, seeds);
}

}  // namespace
}  // namespace worldc::fuzz

int main() {
  try {
    std::ranges::for_each(worldc::fuzz::allTargets(), worldc::fuzz::replayAll);
    return 0;
  } catch (const std::exception& find) {
    std::fputs(find.what(), stderr);
    return 1;
  }
}
