#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "worldc/format/support/text.h"
#include "worldc/validator/xml/tree.h"
#include "worldc/validator/xml3d/dialect.h"
#include "worldc/validator/xml3d/page.h"

namespace worldc::xml3d {
namespace {

constexpr std::string_view kSimPrefix = "sim:";

/// HTML allows nearly any name; what XML does not allow in one becomes `_`.
std::string xmlName(std::string_view name) {
  std::string safe(name);
  std::ranges::replace_if(
      safe, [](char c) { return !isLetter(c) && !isDigit(c) && c != '-' && c != '.'; }, '_');
  return !safe.empty() && isLetter(safe.front()) ? safe : "_" + safe;
}

std::string elementName(std::string_view name) {
  return name.starts_with(kSimPrefix)
             ? std::string(kSimPrefix) + xmlName(name.substr(kSimPrefix.size()))
             : xmlName(name);
}

}  // namespace

PageWriter::PageWriter() {
  page_.xml = fmt::format(R"(<page xmlns="{}" xmlns:sim="{}">)", kNamespace, xml::kSimNamespace);
  page_.offsets.push_back(0);
}

void PageWriter::open(std::string_view name, std::size_t offset) {
  endStartTag();
  if (inScene() || name == "xml3d") {
    open_.push_back(elementName(name));
    page_.xml.append("<").append(open_.back());
    page_.offsets.push_back(offset);
    inStartTag_ = true;
  }
}

void PageWriter::attribute(std::string_view name, std::string_view value) {
  const std::string safe = xmlName(name);
  if (inStartTag_ && !name.starts_with("xmlns") &&
      std::ranges::count(attributesOfTag_, safe) == 0) {
    attributesOfTag_.push_back(safe);
    page_.xml.append(" ").append(safe).append("=\"");
    escape(value);
    page_.xml += '"';
  }
}

void PageWriter::text(std::string_view content) {
  endStartTag();
  // White space means something only between numbers, and the schema allows none in empty elements.
  if (inScene() && (!trim(content).empty() || std::ranges::count(kNumberLists, innermost()) != 0)) {
    escape(content);
  }
}

void PageWriter::comment() {
  endStartTag();
  page_.xml += inScene() ? "<!---->" : "";
}

void PageWriter::close(std::string_view name) {
  endStartTag();
  const auto nearest = std::find(open_.rbegin(), open_.rend(), elementName(name));
  for (auto count = nearest == open_.rend() ? 0 : nearest - open_.rbegin() + 1; count > 0;
       --count) {
    page_.xml.append("</").append(open_.back()).append(">");
    open_.pop_back();
  }
}

Page PageWriter::finish() && {
  while (inScene()) {
    close("xml3d");
  }
  page_.xml += "</page>";
  return std::move(page_);
}

void PageWriter::endStartTag() {
  page_.xml += std::exchange(inStartTag_, false) ? ">" : "";
  attributesOfTag_.clear();
}

void PageWriter::escape(std::string_view content) {
  for (const char c : content) {
    if (c == '<' || c == '>' || c == '&' || c == '"') {
      page_.xml += fmt::format("&#{};", static_cast<int>(c));
    } else {
      page_.xml += static_cast<unsigned char>(c) < ' ' && !isSpace(c) ? ' ' : c;
    }
  }
}

}  // namespace worldc::xml3d
