#pragma once

// What arrives from the editor, in JSON-RPC 2.0.

#include <cstdint>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "worldc/compiler/editor/text.h"

namespace worldc::lsp {

enum class ErrorCode : std::int32_t {
  ParseError = -32700,
  InvalidRequest = -32600,
  MethodNotFound = -32601,
  InvalidParams = -32602,
  InternalError = -32603,
  ServerNotInitialized = -32002,
  RequestFailed = -32803,
  RequestCancelled = -32800,
};

struct ProtocolError : std::runtime_error {
  ProtocolError(ErrorCode errorCode, const std::string& message)
      : std::runtime_error(message), code(errorCode) {}

  ErrorCode code;
};

/// A part of a message, which may be absent. Reading it as what it is not throws `ProtocolError`.
class Field {
 public:
  explicit Field(const nlohmann::json* value, std::string_view name = "params")
      : value_(value), name_(name) {}

  Field operator[](std::string_view key) const;
  /// Whether it is there, and not null.
  explicit operator bool() const;

  bool isTrue() const;
  /// None unless it is an array.
  std::vector<Field> items() const;
  const std::string& text() const;
  std::int64_t integer() const;
  editor::Position position() const;
  editor::Range range() const;
  /// A number or a string, as JSON; nothing if it is neither.
  std::optional<std::string> id() const;

 private:
  [[noreturn]] void refuse(std::string_view expected) const;

  const nlohmann::json* value_;
  std::string_view name_;
};

struct Message {
  /// Any text gives a message, though perhaps only one with an error.
  static Message parse(const std::string& content);

  Field params() const { return Field(json.get())["params"]; }

  std::shared_ptr<const nlohmann::json> json;
  std::optional<std::string> id;  ///< As JSON. A notification has none, and gets no answer.
  std::string method;
  std::optional<ProtocolError> error;  ///< The answer, if that is known already.
};

}  // namespace worldc::lsp
