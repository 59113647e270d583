#include "worldc/validator/xml3d/style.h"

#include <algorithm>
#include <tuple>

#include "worldc/format/support/text.h"

namespace worldc::xml3d {
namespace {

/// Removes white space and CSS comments from both ends.
std::string_view trimCss(std::string_view text) {
  for (text = trim(text); text.starts_with("/*"); text = trim(text)) {
    text.remove_prefix(std::min(text.find("*/", 2), text.size() - 2) + 2);
  }
  while (text.ends_with("*/") && text.rfind("/*") != std::string_view::npos) {
    text = trim(text.substr(0, text.rfind("/*")));
  }
  return text;
}

/// The first `symbol` that stands in no comment, or the text's size.
std::size_t findOutsideComments(std::string_view text, std::string_view symbols,
                                std::size_t from = 0) {
  for (std::size_t i = from; i < text.size(); ++i) {
    if (text.substr(i).starts_with("/*")) {
      i = std::min(text.find("*/", i + 2), text.size()) + 1;
    } else if (std::ranges::count(symbols, text[i]) != 0) {
      return i;
    }
  }
  return text.size();
}

std::optional<Token> urlIn(const Token& value) {
  if (!value.text.starts_with("url(") || !value.text.ends_with(')')) {
    return std::nullopt;
  }
  const Token inner = value.with(trim(value.text.substr(4, value.text.size() - 5)));
  return Scanner(inner).quotedText().value_or(inner);
}

bool applyDeclaration(const std::string& property, const Token& value, CssReader reader,
                      Style& style, Faults& faults) {
  if (property == "transform" || property == "-webkit-transform") {
    if (equalIgnoringCase(value.text, "none")) {
      style.transform.reset();
      return true;
    }
    const std::optional<Matrix> matrix = parseCssTransform(value, reader, faults);
    if (matrix) {
      style.transform = {*matrix, value};
    }
    return matrix.has_value();
  }
  if (property == "display") {
    style.displayNone = equalIgnoringCase(value.text, "none");
  } else if (property == "visibility") {
    style.visibilityHidden = equalIgnoringCase(value.text, "hidden");
  } else if (property == "material" || property == "shader") {
    return ((property == "material" ? style.material : style.shader) = urlIn(value)).has_value();
  } else {
    return false;
  }
  return true;
}

/// The offset of the `}` that closes a block, or the text's size.
std::size_t endOfBlock(std::string_view text, std::size_t open) {
  std::size_t at = open;
  for (std::size_t depth = 1; depth > 0 && at < text.size();) {
    at = findOutsideComments(text, "{}", at + 1);
    depth = at < text.size() && text[at] == '{' ? depth + 1 : depth - 1;
  }
  return at;
}

}  // namespace

bool applyDeclarations(const Token& declarations, CssReader reader, Style& style, Faults& faults) {
  bool allHeld = true;
  for (std::string_view rest = declarations.text; !rest.empty();) {
    const std::size_t end = findOutsideComments(rest, ";");
    const std::string_view declaration = trimCss(rest.substr(0, end));
    rest.remove_prefix(std::min(end + 1, rest.size()));
    if (const std::size_t colon = declaration.find(':'); colon != std::string_view::npos) {
      const std::string_view value = declaration.substr(colon + 1);
      allHeld =
          applyDeclaration(lowerCase(trim(declaration.substr(0, colon))),
                           declarations.with(trimCss(value.substr(0, value.find("!important")))),
                           reader, style, faults) &&
          allHeld;
    } else {
      allHeld = allHeld && declaration.empty();
    }
  }
  return allHeld;
}

StyleSheet::StyleSheet(std::span<const std::string_view> texts) {
  for (std::string_view text : texts) {
    for (std::size_t open = findOutsideComments(text, "{;"); open < text.size();
         open = findOutsideComments(text, "{;")) {
      const std::size_t close = text[open] == ';' ? open : endOfBlock(text, open);
      if (close != open && !trimCss(text.substr(0, open)).starts_with('@')) {
        for (const std::string_view selector : split(trimCss(text.substr(0, open)), ',')) {
          addRule(trimCss(selector), text.substr(open + 1, close - open - 1));
        }
      }
      text.remove_prefix(std::min(close + 1, text.size()));
    }
  }
  std::ranges::stable_sort(rules_, {}, [](const Rule& rule) {
    return std::tuple(rule.ids.size(), rule.classes.size(), !rule.tag.empty());
  });
  for (std::size_t i = 0; i < rules_.size(); ++i) {
    byRarestName_[rules_[i].rarestName()].push_back(i);
  }
}

std::string StyleSheet::Rule::rarestName() const {
  if (!ids.empty()) {
    return std::string(ids.front());
  }
  return classes.empty() ? lowerCase(tag) : std::string(classes.back());
}

void StyleSheet::addRule(std::string_view selector, std::string_view block) {
  if (selector.empty() || selector.find_first_of(" \t\r\n>+~:[") != std::string_view::npos) {
    return;
  }
  Rule rule{.tag = selector.substr(0, selector.find_first_of("#.")), .block = block};
  for (selector.remove_prefix(rule.tag.size()); !selector.empty();) {
    const std::string_view step = selector.substr(0, selector.find_first_of("#.", 1));
    (step.front() == '#' ? rule.ids : rule.classes).push_back(step.substr(1));
    selector.remove_prefix(step.size());
  }
  rule.tag = rule.tag == "*" ? "" : rule.tag;
  rules_.push_back(std::move(rule));
}

std::vector<std::size_t> StyleSheet::rulesUnder(std::span<const std::string> names) const {
  std::vector<std::size_t> positions;
  for (const std::string& name : names) {
    if (const auto filed = byRarestName_.find(name); filed != byRarestName_.end()) {
      positions.insert(positions.end(), filed->second.begin(), filed->second.end());
    }
  }
  std::ranges::sort(positions);
  positions.erase(std::unique(positions.begin(), positions.end()), positions.end());
  return positions;
}

std::vector<std::string_view> StyleSheet::blocksFor(const syntax::Element& element) const {
  std::vector<std::string_view> blocks;
  if (rules_.empty()) {
    return blocks;
  }
  const std::vector<std::string_view> classes = splitWords(element.attributeText("class"));
  const auto hasId = [&](std::string_view id) { return id == element.attributeText("id"); };
  const auto hasClass = [&](std::string_view name) {
    return std::ranges::count(classes, name) != 0;
  };
  std::vector<std::string> names{"", lowerCase(element.name()),
                                 std::string(element.attributeText("id"))};
  names.insert(names.end(), classes.begin(), classes.end());
  for (const std::size_t position : rulesUnder(names)) {
    const Rule& rule = rules_[position];
    if ((rule.tag.empty() || equalIgnoringCase(rule.tag, element.name())) &&
        std::ranges::all_of(rule.ids, hasId) && std::ranges::all_of(rule.classes, hasClass)) {
      blocks.push_back(rule.block);
    }
  }
  return blocks;
}

}  // namespace worldc::xml3d
