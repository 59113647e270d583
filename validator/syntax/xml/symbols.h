#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "worldc/validator/syntax/tree_builder.h"

namespace worldc::xml {

/// A name as it is written. What it means depends on the namespaces in scope.
struct Symbol {
  std::string_view written;
  bool ofAttribute = false;
  bool declaresNamespace = false;
  bool hasPrefix = false;
  std::uint64_t tail = 0;
  std::size_t lastElement = 0;  ///< The ordinal of the last element with this attribute.
  const syntax::QName* meaning = nullptr;
  std::size_t meaningVersion = 0;
};

/// Interns names, and keeps track of the namespaces in scope.
class SymbolTable {
 public:
  explicit SymbolTable(syntax::TreeBuilder& builder);

  /// `tail` holds the last eight bytes of the name, or all that it has.
  Symbol& intern(std::string_view written, std::uint64_t tail, bool ofAttribute) {
    constexpr std::uint64_t kGoldenRatio = 0x9e3779b97f4a7c15;
    Symbol*& recent = recent_[ofAttribute ? 1 : 0][tail * kGoldenRatio >> (64 - kRecentBits)];
    const std::size_t head = written.size() - std::min(written.size(), sizeof tail);
    if (!recent || recent->tail != tail || recent->written.size() != written.size() ||
        !equalNames({recent->written.data(), head}, {written.data(), head})) {
      recent = &find(written, ofAttribute);
      recent->tail = tail;
    }
    return *recent;
  }

  const syntax::QName& resolve(Symbol& symbol) {
    if (symbol.meaningVersion != version_) {
      refresh(symbol);
    }
    return *symbol.meaning;
  }

  /// `attribute` is `xmlns` or `xmlns:prefix`, of the current element.
  void declare(std::string_view attribute, std::string_view uri);

  /// Call it when an element has ended.
  void leaveScope() {
    while (!scopes_.empty() && scopes_.back().depth > builder_.depth()) {
      scopes_.back().uris->pop_back();
      scopes_.pop_back();
      ++version_;
    }
  }

  std::optional<std::string_view> uriOf(std::string_view prefix) const;

 private:
  static constexpr int kRecentBits = 8;

  struct Scope {
    std::size_t depth;
    std::vector<std::string_view>* uris;
  };

  Symbol& find(std::string_view written, bool ofAttribute);
  void refresh(Symbol& symbol);

  syntax::TreeBuilder& builder_;
  /// Of elements, and of attributes. `recent_` spares nearly every name a look in `symbols_`.
  std::array<std::unordered_map<std::string_view, Symbol>, 2> symbols_;
  std::array<std::array<Symbol*, 1 << kRecentBits>, 2> recent_{};
  std::unordered_map<std::string_view, std::vector<std::string_view>> uris_;  ///< By prefix.
  std::vector<Scope> scopes_;
  std::size_t version_ = 1;  ///< Rises whenever a prefix may change its meaning.
};

/// Whether it is a name of XML without a colon.
bool isNcName(std::string_view name);

}  // namespace worldc::xml
