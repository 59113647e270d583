// libFuzzer's entry points. The last argument is a corpus, or one input of it, and that folder's
// name is the target's.

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <optional>
#include <span>

#include <fmt/core.h>

#include "worldc/format/support/files.h"
#include "worldc/tests/fuzz/markup_mutator.h"
#include "worldc/tests/fuzz/targets.h"

// NOLINTBEGIN(readability-identifier-naming, readability-non-const-parameter): libFuzzer's names.

/// Weak, so that a build without libFuzzer still compiles this file.
extern "C" [[gnu::weak]] std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size,
                                                      std::size_t room);

namespace {

using namespace worldc::fuzz;

const Target* chosenTarget = nullptr;
std::optional<MarkupMutator> markupMutator;

void mutateBytes(std::string& text) {
  constexpr std::size_t kMostGrowth = 32;
  const std::size_t size = text.size();
  text.resize(size + kMostGrowth);
  text.resize(LLVMFuzzerMutate(reinterpret_cast<std::uint8_t*>(text.data()), size, text.size()));
}

/// Keeps the length.
void mutateOneField(std::span<std::uint8_t> bytes, worldc::sim::Random& random) {
  constexpr auto kEdgeWords = std::to_array<std::uint64_t>(
      {0, 1, UINT32_MAX, UINT64_MAX, std::bit_cast<std::uint64_t>(1e308),
       std::bit_cast<std::uint64_t>(-1e308), std::bit_cast<std::uint64_t>(1e-9)});
  const std::span<std::uint8_t> rest = bytes.subspan(random.next() % bytes.size());
  const std::size_t width = std::min(rest.size(), sizeof(std::uint64_t));
  if (random.next() % 2 == 0) {
    std::memcpy(rest.data(), &kEdgeWords[random.next() % kEdgeWords.size()], width);
  } else {
    LLVMFuzzerMutate(rest.data(), width, width);
  }
}

}  // namespace

extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
  const std::filesystem::path argument = (*argv)[*argc - 1];
  const bool isCorpus = std::filesystem::is_directory(argument);
  const std::string name = (isCorpus ? argument : argument.parent_path()).filename();
  const auto found = std::ranges::find(allTargets(), name, &Target::name);
  if (found == allTargets().end()) {
    fmt::print(stderr, "'{}' is not a target; these are:\n", name);
    for (const Target& target : allTargets()) {
      fmt::print(stderr, "  {}\n", target.name);
    }
    std::exit(2);
  }
  chosenTarget = &*found;
  const Inputs seeds = seedsOf(*found);
  for (std::size_t i = 0; isCorpus && i < seeds.size(); ++i) {
    worldc::updateFile(argument / fmt::format("seed-{}", i), seeds[i]);
  }
  if (found->kind == InputKind::Markup) {
    markupMutator.emplace(seeds);
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  chosenTarget->run({reinterpret_cast<const char*>(data), size});
  return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t room, unsigned seed) {
  constexpr double kShareOfBlindEdits = 0.2;
  worldc::sim::Random random(seed);
  if (chosenTarget->kind == InputKind::Text || size == 0 ||
      random.fraction() < kShareOfBlindEdits) {
    return LLVMFuzzerMutate(data, size, room);
  }
  if (chosenTarget->kind == InputKind::Stored) {
    mutateOneField({data, size}, random);
    return size;
  }
  std::string text(data, data + size);
  markupMutator->mutate(text, random, mutateBytes);
  return text.copy(reinterpret_cast<char*>(data), room);
}

// NOLINTEND(readability-identifier-naming, readability-non-const-parameter)
