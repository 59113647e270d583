#include "worldc/compiler/budget_rules.h"

#include <fmt/ranges.h>

#include "worldc/compiler/tools/breakdown.h"
#include "worldc/format/support/text.h"

namespace worldc {
namespace {

constexpr std::size_t kHeaviestNamed = 5;

std::string plainNumber(std::uint64_t count) { return std::to_string(count); }

std::string heaviestOf(const Breakdown& weights, std::string (*amountOf)(std::uint64_t)) {
  std::vector<std::string> items;
  for (const BreakdownItem& item : weights.heaviest(kHeaviestNamed)) {
    items.push_back(fmt::format("{} ({})", item.name, amountOf(item.weight)));
  }
  return fmt::format("the largest items: {}", fmt::join(items, ", "));
}

}  // namespace

void checkBudget(const World& world, const std::optional<PackedWorld>& packed, const Budget& budget,
                 const Place& place, Findings& findings) {
  const auto compare = [&](const Breakdown& weights, std::uint64_t most, std::string_view noun,
                           std::string (*amountOf)(std::uint64_t)) {
    if (weights.total > most) {
      findings.report({Code::OverBudget, place,
                       fmt::format("the world has {}, which is {} over its budget of {}",
                                   countOf(weights.total, noun), amountOf(weights.total - most),
                                   amountOf(most)),
                       heaviestOf(weights, amountOf)});
    }
  };
  if (budget.bytes) {
    compare(breakDownBytes(world, *tableOf(world.entities), packed.value().summary).items,
            *budget.bytes, "byte", byteSize);
  }
  if (budget.entities) {
    compare(breakDownEntities(world), *budget.entities, "entity", plainNumber);
  }
  if (budget.triangles) {
    compare(breakDownTriangles(world.library, *tableOf(world.entities)), *budget.triangles,
            "triangle", plainNumber);
  }
}

void checkReferencedBytes(const PackedWorld& packed, std::uint64_t referenced, std::uint64_t most,
                          const Place& place, Findings& findings) {
  if (const std::uint64_t own = packed.bytes.size(); own <= most && own + referenced > most) {
    findings.report(
        {.code = Code::OverBudget,
         .place = place,
         .message = fmt::format(
             "the world is within its budget of {} only without the files that it refers to",
             byteSize(most)),
         .help = fmt::format("they add {}, which the budget counts only with --embed",
                             byteSize(referenced)),
         .reach = Reach::Unused});
  }
}

}  // namespace worldc
