#pragma once

// A web page cannot be validated as it is: it may not be XML, and its scenes lie below elements
// that no schema of ours declares. So its scenes are written out again as one XML document, and
// each element of that is given the place where it stands in the page.

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "worldc/validator/read_context.h"

namespace worldc::xml3d {

struct Page {
  std::string xml;                            ///< `<page>`, around each `<xml3d>`.
  std::vector<std::size_t> offsets;           ///< In the page, for each element of `xml`.
  std::vector<std::string_view> styleSheets;  ///< Within the page.
};

/// Takes the tags of a whole page in order, and keeps those within scenes.
class PageWriter {
 public:
  PageWriter();

  bool inScene() const { return !open_.empty(); }
  std::size_t depth() const { return open_.size(); }
  /// The innermost open element of a scene, if any.
  std::string_view innermost() const { return open_.empty() ? std::string_view() : open_.back(); }

  /// A behaviour's name starts with `sim:`. Attributes follow at once.
  void open(std::string_view name, std::size_t offset);
  void attribute(std::string_view name, std::string_view value);
  void text(std::string_view content);
  void comment();
  /// As in HTML, this closes everything up to the nearest open element of that name, if there is
  /// one.
  void close(std::string_view name);
  void addStyleSheet(std::string_view content) { page_.styleSheets.push_back(content); }

  Page finish() &&;

 private:
  void endStartTag();
  void escape(std::string_view content);

  Page page_;
  std::vector<std::string> open_;
  std::vector<std::string> attributesOfTag_;
  bool inStartTag_ = false;
};

/// Each reports why, and gives nothing, if the page cannot be read.
std::optional<Page> readHtmlPage(const Source& source, const ReadContext& context);
std::optional<Page> readXhtmlPage(const Source& source, const ReadContext& context);

/// What an entity of HTML, such as `&nbsp;`, stands for; or the text itself if it is none.
std::string decodeHtmlEntity(std::string_view reference);

}  // namespace worldc::xml3d
