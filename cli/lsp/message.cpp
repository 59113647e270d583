#include "worldc/cli/lsp/message.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include <utf8.h>

namespace worldc::lsp {
namespace {

/// Whether the text starts with an escape from `\uD800` up whose second digit is one of those.
bool startsWithSurrogate(std::string_view text, std::string_view digits) {
  return text.size() >= 6 && equalIgnoringCase(text.substr(0, 3), "\\ud") &&
         digits.find(lowerLetter(text[3])) != std::string_view::npos;
}

/// Editors pass on stray bytes and halves of surrogate pairs that a file has. To refuse such a
/// message would leave the server with another text than the editor's.
std::string withValidUnicode(const std::string& content) {
  constexpr std::size_t kEscape = 6;
  std::string valid = utf8::replace_invalid(content);
  for (std::size_t at = valid.find('\\'); at < valid.size(); at = valid.find('\\', at + 2)) {
    const std::string_view rest = std::string_view(valid).substr(at);
    if (startsWithSurrogate(rest, "89ab") && startsWithSurrogate(rest.substr(kEscape), "cdef")) {
      at += kEscape;
    } else if (startsWithSurrogate(rest, "89abcdef")) {
      valid.replace(at, kEscape, "\\ufffd");
    }
  }
  return valid;
}

}  // namespace

Field Field::operator[](std::string_view key) const {
  if (!value_ || !value_->is_object()) {
    return Field(nullptr, key);
  }
  const auto found = value_->find(std::string(key));
  return Field(found == value_->end() ? nullptr : &*found, key);
}

Field::operator bool() const { return value_ && !value_->is_null(); }

bool Field::isTrue() const { return value_ && value_->is_boolean() && value_->get<bool>(); }

std::vector<Field> Field::items() const {
  std::vector<Field> all;
  if (value_ && value_->is_array()) {
    for (const nlohmann::json& item : *value_) {
      all.emplace_back(&item, name_);
    }
  }
  return all;
}

const std::string& Field::text() const {
  if (!value_ || !value_->is_string()) {
    refuse("a string");
  }
  return value_->get_ref<const std::string&>();
}

std::int64_t Field::integer() const {
  if (!value_ || !value_->is_number_integer()) {
    refuse("an integer");
  }
  return value_->get<std::int64_t>();
}

editor::Position Field::position() const {
  const auto count = [&](std::string_view key) {
    return static_cast<std::size_t>(std::max<std::int64_t>((*this)[key].integer(), 0));
  };
  return {count("line"), count("character")};
}

editor::Range Field::range() const {
  return {(*this)["start"].position(), (*this)["end"].position()};
}

std::optional<std::string> Field::id() const {
  return value_ && (value_->is_number() || value_->is_string()) ? std::optional(value_->dump())
                                                                : std::nullopt;
}

void Field::refuse(std::string_view expected) const {
  throw ProtocolError(ErrorCode::InvalidParams, fmt::format("'{}' must be {}", name_, expected));
}

Message Message::parse(const std::string& content) {
  auto json = std::make_shared<nlohmann::json>(nlohmann::json::parse(content, nullptr, false));
  if (json->is_discarded()) {
    *json = nlohmann::json::parse(withValidUnicode(content), nullptr, false);
  }
  if (json->is_discarded()) {
    return {.id = "null", .error = ProtocolError(ErrorCode::ParseError, "the message is not JSON")};
  }
  const Field whole(json.get());
  Message message{json, whole["id"].id()};
  const auto method = json->find("method");
  if (method == json->end() && (json->contains("result") || json->contains("error"))) {
    return {};  // A response is never answered.
  }
  if (method == json->end() || !method->is_string() || (whole["id"] && !message.id)) {
    message.id = message.id.value_or("null");
    message.error.emplace(ErrorCode::InvalidRequest, "the message is no request of JSON-RPC");
  } else {
    message.method = whole["method"].text();
  }
  return message;
}

}  // namespace worldc::lsp
