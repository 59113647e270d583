#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "worldc/format/support/files.h"

namespace worldc {

/// Streams JSON, so that a world of any size prints in little memory. Each top-level value ends
/// with a line end.
class JsonWriter {
 public:
  enum class Layout : std::uint8_t {
    Block,   ///< An item on each line.
    Inline,  ///< All on one line, with everything inside it.
  };

  explicit JsonWriter(Sink& sink) : sink_(sink) {}

  void beginObject(Layout layout = Layout::Block) { begin("{", "}", layout); }
  void beginArray(Layout layout = Layout::Block) { begin("[", "]", layout); }
  /// Ends the innermost object or array.
  void end();

  /// Names the value that is written next.
  JsonWriter& key(std::string_view name);

  /// Bytes that are not UTF-8 become U+FFFD.
  void string(std::string_view text);
  void boolean(bool value) { scalar(value ? "true" : "false"); }
  void null() { scalar("null"); }
  /// A value that is JSON already.
  void verbatim(std::string_view json) { scalar(json); }
  /// The shortest digits that read back exactly. What is not finite becomes null.
  void number(double value);
  void number(float value);
  template <std::integral Integer>
  void number(Integer value) {
    scalar(std::to_string(value));
  }

 private:
  struct Level {
    std::string_view closer;
    Layout layout;
    bool empty = true;
  };

  void begin(std::string_view opener, std::string_view closer, Layout layout);
  void scalar(std::string_view text);
  void startItem();
  void startLine();
  void writeQuoted(std::string_view text);

  Sink& sink_;
  std::vector<Level> levels_;
  bool afterKey_ = false;
};

}  // namespace worldc
