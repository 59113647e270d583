#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "worldc/format/model/geometry.h"
#include "worldc/validator/xml3d/css_transform.h"

namespace worldc::xml3d {

struct CssTransform {
  Matrix matrix;
  Token text;
};

/// What CSS says of an element, as far as it bears on a scene.
struct Style {
  std::optional<CssTransform> transform;
  std::optional<Token> material;  ///< The URL of `material: url(...)`.
  std::optional<Token> shader;    ///< The same in 4.x.
  bool displayNone = false;
  bool visibilityHidden = false;
};

/// Applies declarations on top of `style`. Returns whether all of them are ones that it holds.
bool applyDeclarations(const Token& declarations, CssReader reader, Style& style, Faults& faults);

/// The rules of a page's `<style>` elements that select by tag, id and class alone. Rules with
/// combinators or pseudo-classes, and those within `@` blocks, are passed over.
class StyleSheet {
 public:
  explicit StyleSheet(std::span<const std::string_view> texts);

  /// The declaration blocks that apply to an element, weakest first. They lie within the texts.
  std::vector<std::string_view> blocksFor(const syntax::Element& element) const;

 private:
  struct Rule {
    std::string_view tag;
    std::vector<std::string_view> ids;
    std::vector<std::string_view> classes;
    std::string_view block;

    /// The id, class or tag that is likeliest to set its elements apart; empty for `*`.
    std::string rarestName() const;
  };

  void addRule(std::string_view selector, std::string_view block);
  /// The positions, in order, of the rules that are filed under one of these names.
  std::vector<std::size_t> rulesUnder(std::span<const std::string> names) const;

  std::vector<Rule> rules_;  ///< By specificity, and then in order.
  /// Spares each element a search of all rules, of which a generated page has one per element.
  std::unordered_map<std::string, std::vector<std::size_t>> byRarestName_;
};

}  // namespace worldc::xml3d
