#include "worldc/runtime/experiment/path_pattern.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "worldc/format/support/text.h"
#include "worldc/runtime/identity.h"

namespace worldc::sim {
namespace {

constexpr bool continuesCharacter(char byte) {
  return (static_cast<unsigned>(byte) & 0xc0) == 0x80;
}

/// For each place in a path, whether the pattern so far can end there. Unlike backtracking, this
/// takes no longer than the product of the two lengths.
class MatchPositions {
 public:
  MatchPositions(std::string_view path, bool anyLevel)
      : path_(path), reached_(path.size() + 1, kNo) {
    reached_[0] = anyLevel ? kNo : kYes;
    for (std::size_t i = 0; anyLevel && i < path.size(); ++i) {
      reached_[i + 1] = path[i] == '/' ? kYes : kNo;
    }
  }

  template <class Accepts>
  void passOne(Accepts accepts) {
    for (std::size_t i = path_.size(); i > 0; --i) {
      reached_[i] = accepts(path_[i - 1]) ? reached_[i - 1] : kNo;
    }
    reached_[0] = kNo;
  }

  template <class Accepts>
  void passAny(Accepts accepts) {
    for (std::size_t i = 0; i < path_.size(); ++i) {
      reached_[i + 1] = reached_[i] == kYes && accepts(path_[i]) ? kYes : reached_[i + 1];
    }
  }

  bool atEnd() const { return reached_.back() == kYes; }

 private:
  static constexpr char kNo = 0;
  static constexpr char kYes = 1;

  std::string_view path_;
  std::string reached_;  ///< A string, so that a short path costs no allocation.
};

std::string withDigitsZeroed(std::string text) {
  std::ranges::replace_if(
      text, [](char byte) { return byte >= '0' && byte <= '9'; }, '0');
  return text;
}

bool fitsSomeName(std::string_view step, const behaviour::Outline& outline) {
  const PathPattern authored(fmt::format("/{}", step));
  // With all digits alike, one number of each length stands for every copy.
  const PathPattern copied(withDigitsZeroed(authored.text()));
  constexpr std::size_t kLongestNumber = 20;
  const bool fitsCopies = step.find_first_of("#*?") != std::string_view::npos;
  const std::size_t mostDigits = fitsCopies ? std::min(step.size(), kLongestNumber) : 0;
  for (std::size_t offset = 0; offset < outline.table().size(); ++offset) {
    const EntityIndex index = entityAt(offset);
    const std::string name = fmt::format("/{}", outline.paths().step(index));
    if (outline.templateAround(index) != index && authored.matches(name)) {
      return true;
    }
    std::string copy = withDigitsZeroed(name) + '#';
    for (std::size_t digits = 0; digits < mostDigits; ++digits) {
      copy += '0';
      if (copied.matches(copy)) {
        return true;
      }
    }
  }
  return false;
}

}  // namespace

PathPattern::PathPattern(std::string_view text) : text_(text) {}

bool PathPattern::matches(std::string_view path) const {
  MatchPositions reach(path, !text_.starts_with('/'));
  char previous = 0;
  for (const char symbol : text_) {
    if (symbol == '*') {
      reach.passAny([&](char byte) { return byte != '/' || previous == '*'; });
    } else if (symbol == '?') {
      reach.passOne([](char byte) { return byte != '/' && !continuesCharacter(byte); });
      reach.passAny(continuesCharacter);
    } else {
      reach.passOne([&](char byte) { return byte == symbol; });
    }
    previous = symbol;
  }
  return reach.atEnd();
}

bool PathPattern::matches(const Registry& registry, EntityId entity) const {
  const std::string_view pattern = text_;
  const std::string_view last = pattern.substr(pattern.rfind('/') + 1);
  if (last.find("**") == std::string_view::npos && registry.has<Name>(entity)) {
    const std::string& name = registry.get<Name>(entity).step;
    const std::size_t plain = last.find_first_of("*?");
    if (!name.starts_with(last.substr(0, plain))) {
      return false;
    }
    if (last == pattern && (plain == std::string_view::npos || last.substr(plain) == "*")) {
      return plain != std::string_view::npos || name == last;
    }
  }
  return mayHavePlainStart(registry, entity) && matches(pathOf(registry, entity));
}

/// Whether the entity or an ancestor has a name that starts as the pattern does.
bool PathPattern::mayHavePlainStart(const Registry& registry, EntityId entity) const {
  const std::string_view rest = std::string_view(text_).substr(text_.starts_with('/') ? 1 : 0);
  const std::string_view start = rest.substr(0, rest.find_first_of("*?/"));
  for (; entity != EntityId::None; entity = registry.parentOf(entity)) {
    if (!registry.has<Name>(entity) || registry.get<Name>(entity).step.starts_with(start)) {
      return true;
    }
  }
  return false;
}

std::optional<std::string> PathPattern::impossibleStep(const behaviour::Outline& outline) const {
  for (const std::string_view step : split(text_, '/')) {
    if (!step.empty() && step.find("**") == std::string_view::npos &&
        !fitsSomeName(step, outline)) {
      return std::string(step);
    }
  }
  return std::nullopt;
}

void Selection::consider(const Registry& registry, EntityId entity) {
  const auto matches = [&](const PathPattern& one) { return one.matches(registry, entity); };
  if (!patterns_.empty() && std::ranges::none_of(patterns_, matches)) {
    return;
  }
  const std::uint64_t rank = identityOf(registry, entity).rank;
  isSorted_ = isSorted_ && (selected_.empty() || lastRank_ < rank);
  lastRank_ = std::max(lastRank_, rank);
  selected_.push_back(entity);
  slots_.insert(slotOf(entity));
  ++size_;
}

void Selection::dropDestroyed(const Registry& registry) {
  if (selected_.size() > size_) {
    std::erase_if(selected_, [&](EntityId entity) { return !registry.alive(entity); });
  }
}

std::size_t Selection::countIn(const Registry& registry) {
  const auto entries = seen_ ? registry.journal().since(*seen_) : std::nullopt;
  if (!entries ||
      std::ranges::count(*entries, Journal::Kind::Changed, &Journal::Entry::kind) != 0) {
    *this = Selection(std::move(patterns_));
    registry.each([&](EntityId entity) { consider(registry, entity); });
  } else {
    for (const auto& [entity, kind] : *entries) {
      if (kind == Journal::Kind::Destroyed && slots_.contains(slotOf(entity))) {
        slots_.erase(slotOf(entity));
        --size_;
      } else if (kind == Journal::Kind::Created && registry.alive(entity)) {
        consider(registry, entity);
      }
    }
  }
  seen_ = registry.journal().end();
  if (selected_.size() > 2 * size_) {
    dropDestroyed(registry);
  }
  return size_;
}

std::span<const EntityId> Selection::in(const Registry& registry) {
  countIn(registry);
  dropDestroyed(registry);
  if (!std::exchange(isSorted_, true)) {
    std::vector<std::pair<std::uint64_t, EntityId>> ranked;
    for (const EntityId entity : selected_) {
      ranked.emplace_back(identityOf(registry, entity).rank, entity);
    }
    std::ranges::sort(ranked);
    std::ranges::transform(ranked, selected_.begin(), [](const auto& one) { return one.second; });
  }
  return selected_;
}

}  // namespace worldc::sim
