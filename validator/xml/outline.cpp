#include "worldc/validator/xml/outline.h"

#include <algorithm>

#include "worldc/format/support/large_buffers.h"
#include "worldc/validator/short_numbers.h"
#include "worldc/validator/xml/markup.h"

namespace worldc::xml {
namespace {

/// Shorter lists cost Xerces less than cutting them would.
constexpr std::size_t kShortestCut = 256;

class Outliner {
 public:
  Outliner(std::string_view text, const Dialect& dialect) : text_(text), dialect_(dialect) {
    outline_.edits = dialect.edits;
    std::size_t tags = 0;
    for (auto at = text.find('<'); at != std::string_view::npos; at = text.find('<', at + 1)) {
      ++tags;
    }
    // Comments may hold any number of `<`, and few documents have shorter tags than this.
    constexpr std::size_t kBytesPerTag = 16;
    reserveLarge(outline_.elements, std::min(tags, text.size() / kBytesPerTag));
  }

  Outline run(std::size_t maxDepth) && {
    std::string_view rest = text_;
    while (const auto markup = findMarkup(rest)) {
      if (markup->opensElement()) {
        open(*markup);
        if (open_.size() > maxDepth) {
          outline_.tooDeep = open_.back();
          break;
        }
        if (markup->kind == MarkupKind::EmptyTag) {
          close();
        }
      } else if (markup->kind == MarkupKind::EndTag && !open_.empty()) {
        if (tagName(markup->text) != outline_.elements[open_.back()].name) {
          break;  // Xerces will stop here too, and no depth beyond it would be real.
        }
        considerText({lastStartTag_.data() + lastStartTag_.size(), markup->text.data()});
        close();
      } else if (markup->kind == MarkupKind::Doctype && outline_.elements.empty()) {
        outline_.edits.push_back({offsetIn(text_, markup->text), markup->text.size()});
      }
      rest = after(rest, markup->text);
    }
    std::ranges::stable_sort(outline_.edits, {}, &Edit::offset);
    return std::move(outline_);
  }

 private:
  void open(const Markup& tag) {
    open_.push_back(outline_.elements.size());
    outline_.elements.push_back({.name = tagName(tag.text), .offset = offsetIn(text_, tag.text)});
    lastStartTag_ = tag.text;
    if (tag.text.size() >= kShortestCut) {
      for (const RawAttribute& attribute : rawAttributes(tag.text)) {
        considerCut(attribute.name, {open_.back(), attribute.name, attribute.value});
      }
    }
  }

  void close() {
    const std::size_t descendants = outline_.elements.size() - open_.back() - 1;
    outline_.elements[open_.back()].descendantCount = static_cast<std::uint32_t>(descendants);
    open_.pop_back();
  }

  void considerText(std::string_view content) {
    if (open_.back() + 1 == outline_.elements.size()) {
      considerCut(withoutPrefix(outline_.elements.back().name), {open_.back(), {}, content});
    }
  }

  void considerCut(std::string_view name, const CutList& list) {
    if (list.numbers.size() >= kShortestCut &&
        std::ranges::count(dialect_.numberLists, name) != 0 && holdsOnlyNumbers(list.numbers)) {
      outline_.cuts.push_back(list);
      outline_.edits.push_back({offsetIn(text_, list.numbers), list.numbers.size()});
    }
  }

  std::string_view text_;
  const Dialect& dialect_;
  Outline outline_;
  std::vector<std::size_t> open_;
  std::string_view lastStartTag_;
};

}  // namespace

Outline outlineOf(std::string_view text, const Dialect& dialect, std::size_t maxDepth) {
  return Outliner(text, dialect).run(maxDepth);
}

}  // namespace worldc::xml
