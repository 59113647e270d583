#include "worldc/validator/syntax/js/concrete_tree.h"

#include <algorithm>
#include <charconv>
#include <chrono>
#include <functional>
#include <utility>

#include "worldc/format/support/text.h"

// NOLINTNEXTLINE(readability-identifier-naming): the grammar chooses this name.
extern "C" const TSLanguage* tree_sitter_javascript();

namespace worldc::js {
namespace {

using Parser = std::unique_ptr<TSParser, decltype(&ts_parser_delete)>;

Parser makeParser() {
  Parser parser(ts_parser_new(), ts_parser_delete);
  ts_parser_set_language(parser.get(), grammar());
  return parser;
}

/// Feeds the parser in chunks. The text ends early once `mayRead`, given a chunk's end, says no.
TSTree* parseInChunks(TSParser* parser, std::string_view text,
                      const std::function<bool(std::size_t)>& mayRead) {
  struct Reader {
    std::string_view text;
    const std::function<bool(std::size_t)>& mayRead;
    std::size_t start = 0;  ///< Of the last chunk.
    std::size_t end = 0;
  } reader{text, mayRead};
  const auto read = [](void* payload, std::uint32_t offset, TSPoint, std::uint32_t* size) {
    constexpr std::size_t kChunkBytes = 1024;
    Reader& from = *static_cast<Reader*>(payload);
    const std::size_t start = std::min<std::size_t>(offset, from.text.size());
    if (const std::size_t end = std::min(start + kChunkBytes, from.text.size());
        from.mayRead(end)) {
      from.start = start;
      from.end = end;
    }
    // tree-sitter asks again for a character that a chunk splits, and crashes if it gets nothing.
    *size =
        static_cast<std::uint32_t>(start >= from.start && start < from.end ? from.end - start : 0);
    return from.text.data() + start;
  };
  return ts_parser_parse(parser, nullptr, {&reader, read, TSInputEncodingUTF8});
}

/// No error lies before it.
std::size_t startOfRecovery(TSNode root) {
  Cursor cursor(root);
  TSNode faulty = root;
  while (std::string_view(ts_node_type(faulty)) != "ERROR" && cursor.toFirstChild()) {
    while (!ts_node_has_error(cursor.node())) {
      if (!cursor.toNextSibling()) {
        return ts_node_start_byte(faulty);
      }
    }
    faulty = cursor.node();
  }
  return ts_node_start_byte(faulty);
}

/// A tree shows how tree-sitter recovered. Only its log tells where the last parse stack failed.
class ErrorLog {
 public:
  TSLogger logger() {
    return {this, [](void* self, TSLogType type, const char* line) {
              if (type == TSLogTypeParse) {
                static_cast<ErrorLog*>(self)->read(line);
              }
            }};
  }

  bool hasFailed() const { return hasFailed_; }

  std::size_t offsetIn(std::string_view text) const {
    std::size_t lineStart = 0;
    for (std::size_t row = 0; row < failure_.first; ++row) {
      lineStart = text.find('\n', lineStart) + 1;
    }
    return std::min(lineStart + failure_.second, text.size());
  }

 private:
  using RowAndColumn = std::pair<std::size_t, std::size_t>;

  static std::size_t numberAfter(std::string_view label, std::string_view line) {
    std::size_t number = 0;
    line.remove_prefix(std::min(line.find(label) + label.size(), line.size()));
    std::from_chars(line.data(), line.data() + line.size(), number);
    return number;
  }

  void read(std::string_view line) {
    if (hasFailed_) {
      return;
    }
    if (line.starts_with("process version")) {
      position_ = {numberAfter("row:", line), numberAfter("col:", line)};
    } else if (line.starts_with("detect_error")) {
      failure_ = std::max(failure_, position_);
    } else {
      hasFailed_ = line.starts_with("resume version");
    }
  }

  RowAndColumn position_;
  RowAndColumn failure_;
  bool hasFailed_ = false;
};

}  // namespace

const TSLanguage* grammar() { return tree_sitter_javascript(); }

ConcreteTree ConcreteTree::parse(std::string_view text) {
  // Over ten times what valid code needs. Running out changes no result: the slower way then runs.
  using Clock = std::chrono::steady_clock;
  const auto deadline =
      Clock::now() + std::chrono::milliseconds(20) + std::chrono::microseconds(2 * text.size());
  // Making a parser takes longer than parsing an event handler.
  static thread_local const Parser parser = makeParser();
  ConcreteTree result;
  result.tree_.reset(parseInChunks(parser.get(), text, [&](std::size_t) {
    result.isCutShort_ = result.isCutShort_ || Clock::now() > deadline;
    return !result.isCutShort_;
  }));
  return result;
}

ConcreteTree ConcreteTree::parseToFirstError(std::string_view text, const ConcreteTree& quick) {
  // Logging is slow, so it starts with the last token before the faulty part.
  std::size_t logFrom = std::min(startOfRecovery(quick.root()), text.size());
  while (logFrom > 0 &&
         (isSpace(text[logFrom - 1]) || !isPlainAscii(text.substr(logFrom - 1, 1)))) {
    --logFrom;
  }
  ErrorLog log;
  const Parser parser = makeParser();
  if (logFrom == 0) {
    ts_parser_set_logger(parser.get(), log.logger());
  }
  ConcreteTree result;
  result.tree_.reset(parseInChunks(parser.get(), text, [&](std::size_t end) {
    if (end >= logFrom) {
      ts_parser_set_logger(parser.get(), log.logger());
    }
    return !log.hasFailed();
  }));
  result.errorOffset_ = log.offsetIn(text);
  return result;
}

}  // namespace worldc::js
