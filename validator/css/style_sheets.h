#pragma once

#include <deque>
#include <functional>
#include <set>
#include <vector>

#include "worldc/validator/css/declarations.h"
#include "worldc/validator/css/selector.h"
#include "worldc/validator/diagnostics/findings.h"
#include "worldc/validator/url.h"

namespace worldc::css {

struct Rule {
  std::vector<Selector> selectors;
  std::vector<Declaration> declarations;
  const Finding* doubt = nullptr;  ///< Why it cannot be told whether the rule applies, if so.
};

/// Gives the decoded text of the style sheet at a URL, which is relative to the source of its
/// place. Null if there is none to be had. Its tree holds its text, so that places can be found.
using SheetLoader = std::function<const Source*(const ResourceUse&)>;

/// The rules of a page that declare any `Property`, in order.
class StyleSheets {
 public:
  /// Reads its `<style>` elements and, if there is a loader, the sheets that it links or imports.
  StyleSheets(const Source& page, const SheetLoader& load, Faults& faults);

  const std::deque<Rule>& rules() const { return rules_; }

 private:
  /// Where a stretch of CSS stands.
  struct Context {
    const Source* source;
    const Finding* doubt = nullptr;
    std::size_t depth = 0;
    const std::vector<Selector>* selectors = nullptr;  ///< Of the style rule around it, if any.
    bool mayImport = true;                             ///< No rule has come before.
  };

  void addInstruction(std::string_view markup, const Context& context);
  void addElement(const syntax::Element& element, Context context);
  void addLinked(std::string_view url, Context context);
  void addText(std::string_view text, const Context& context);
  void addBlock(Tokens tokens, Context context);
  void addAtRule(Tokens prelude, Tokens block, Context context);
  void addStyleRule(Tokens prelude, Tokens block, Context context);
  bool restrictToMedia(Tokens queries, Context& context);
  void doubt(Tokens cause, std::string_view why, Context& context);

  const SheetLoader& load_;
  Faults& faults_;
  std::set<const Source*> importing_;
  std::size_t linkedCount_ = 0;
  std::deque<std::vector<Token>> tokens_;
  std::deque<Finding> doubts_;
  std::deque<Rule> rules_;
};

}  // namespace worldc::css
