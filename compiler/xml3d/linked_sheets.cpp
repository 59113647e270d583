#include "worldc/compiler/xml3d/linked_sheets.h"

#include <fmt/core.h>

#include "worldc/compiler/xml3d/data_url.h"
#include "worldc/validator/syntax/encoding.h"

namespace worldc::xml3d {

const Source* LinkedSheets::operator()(const ResourceUse& use) {
  const Workspace& workspace = session_->workspace();
  if (isDataUrl(use.url)) {
    std::optional<std::string> bytes = decodeDataUrl(use, *session_);
    return bytes ? decoded(workspace.sources.add(nameOfDataUrl(use), shareBytes(std::move(*bytes))))
                 : nullptr;
  }
  const bool isFromRoot = use.url.starts_with('/') && !isAbsoluteUrl(use.url);
  const std::optional<std::string> root = isFromRoot ? workspace.locator.urlOfRoot() : std::nullopt;
  const std::string url =
      root ? normalizeUrl(*root + use.url) : resolveUrl(folders_[use.place.source], use.url);
  const ResourceLocator::Outcome outcome = workspace.locator.locate({url, use.place});
  const auto* file = std::get_if<std::filesystem::path>(&outcome);
  if (!file) {
    // A browser gets no rules from a sheet that is missing either.
    const auto* fault = std::get_if<Finding>(&outcome);
    if (!fault || fault->code != Code::MissingResource || (isFromRoot && !root)) {
      session_->report(
          {Code::UnreadStyleSheet, use.place,
           fmt::format("{} is outside the project, so its rules are not applied", quote(use.url)),
           "if it styles the scene, supply a copy with --map, or set --root"});
    }
    return nullptr;
  }
  const auto [known, added] = sheets_.try_emplace(*file);
  if (added) {
    known->second = decoded(workspace.sources.read(workspace.locator.shownName(*file), *file));
    folders_[known->second] = folderOfUrl(url);
  }
  return known->second;
}

const Source* LinkedSheets::decoded(Source* sheet) const {
  Faults faults;
  const bool isText = sheet && syntax::decode(*sheet, faults);
  session_->workspace().context.findings.reportAll(std::move(faults));
  if (!isText) {
    return nullptr;
  }
  sheet->tree.text = sheet->text;
  return sheet;
}

}  // namespace worldc::xml3d
