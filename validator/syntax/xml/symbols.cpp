#include "worldc/validator/syntax/xml/symbols.h"

#include <utf8.h>
#include <xercesc/util/XMLChar.hpp>

namespace worldc::xml {
namespace {

constexpr std::string_view kXmlNamespace = "http://www.w3.org/XML/1998/namespace";
constexpr std::string_view kXmlnsNamespace = "http://www.w3.org/2000/xmlns/";

}  // namespace

bool isNcName(std::string_view name) {
  const auto isOrdinary = [](char c) { return isLetter(c) || isDigit(c) || c == '-'; };
  if (name.empty() || !utf8::is_valid(name)) {
    return false;
  }
  if (isLetter(name.front()) && std::ranges::all_of(name, isOrdinary)) {
    return true;
  }
  const std::u16string wide = utf8::utf8to16(name);
  return xercesc::XMLChar1_0::isValidNCName(wide.data(), wide.size());
}

SymbolTable::SymbolTable(syntax::TreeBuilder& builder)
    : builder_(builder), uris_{{"", {""}}, {"xml", {kXmlNamespace}}, {"xmlns", {}}} {}

Symbol& SymbolTable::find(std::string_view written, bool ofAttribute) {
  const auto [entry, added] = symbols_[ofAttribute ? 1 : 0].try_emplace(written);
  if (added) {
    const std::size_t colon = written.find(':');
    const bool hasPrefix = colon != std::string_view::npos;
    if (!isNcName(written.substr(0, colon)) ||
        (hasPrefix && !isNcName(written.substr(colon + 1)))) {
      builder_.downgrade(syntax::Form::Doubtful);
    }
    entry->second = {written, ofAttribute, ofAttribute && written.substr(0, colon) == "xmlns",
                     hasPrefix};
  }
  return entry->second;
}

std::optional<std::string_view> SymbolTable::uriOf(std::string_view prefix) const {
  const auto found = uris_.find(prefix);
  return found == uris_.end() || found->second.empty() ? std::nullopt
                                                       : std::optional(found->second.back());
}

void SymbolTable::refresh(Symbol& symbol) {
  std::optional<std::string_view> uri = symbol.declaresNamespace ? kXmlnsNamespace : "";
  if (symbol.hasPrefix ? !symbol.declaresNamespace : !symbol.ofAttribute) {
    uri = uriOf(symbol.hasPrefix ? symbol.written.substr(0, symbol.written.find(':')) : "");
  }
  if (!symbol.meaning || symbol.meaning->uri != uri) {
    symbol.meaning = &builder_.addName(symbol.written, uri, symbol.ofAttribute);
  }
  symbol.meaningVersion = version_;
}

void SymbolTable::declare(std::string_view attribute, std::string_view uri) {
  const std::string_view prefix = attribute == "xmlns" ? "" : syntax::withoutPrefix(attribute);
  if (prefix == "xml" || prefix == "xmlns" || uri == kXmlNamespace || uri == kXmlnsNamespace ||
      (uri.empty() && !prefix.empty())) {
    builder_.downgrade(syntax::Form::Doubtful);
  }
  std::vector<std::string_view>& uris = uris_[prefix];
  uris.push_back(uri);
  scopes_.push_back({builder_.depth(), &uris});
  ++version_;
}

}  // namespace worldc::xml
