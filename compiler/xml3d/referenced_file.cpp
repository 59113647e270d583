#include "worldc/compiler/xml3d/referenced_file.h"

#include <fmt/core.h>

#include "worldc/validator/language.h"
#include "worldc/validator/syntax/encoding.h"
#include "worldc/validator/syntax/parse.h"
#include "worldc/validator/xml3d/dialect.h"

namespace worldc::xml3d {
namespace {

void readContent(ReferencedFile& file, Notation notation, Rules unmarked,
                 const ReadOptions& options) {
  Source& source = file.source;
  if (!syntax::decode(source, file.faults)) {
    return;
  }
  if (notation == Notation::Json) {
    file.content = ReferencedFile::Refusal::OtherJson;
    if (std::optional<JsonDocument> json = readJsonDocument(source, file.faults)) {
      file.content = std::move(*json);
    }
  } else if (const std::optional<syntax::Markup> markup = markupOfXml3d(source)) {
    syntax::parse(source, parseOptions(*markup, options.limits));
    if (auto document = readDocument(source, *markup, unmarked, options, file.faults)) {
      file.content = std::move(document);
    }
  } else {
    file.content = ReferencedFile::Refusal::OtherMarkup;
  }
}

}  // namespace

std::uint64_t ReferencedFile::byteCount() const {
  // Its text and the numbers read from it; and for each element, its node and what that points to.
  constexpr std::uint64_t kBytesPerElement = 768;
  return 2 * source.text.size() + kBytesPerElement * source.tree.elements.size();
}

const ReferencedFile& loadReferenced(const std::filesystem::path& file, Notation notation,
                                     Rules unmarked, const Workspace& workspace) {
  const ReadOptions& options = workspace.context;
  const std::string name = workspace.locator.shownName(file);
  const std::string key =
      fmt::format("{} {} {} {} {}", static_cast<int>(unmarked), static_cast<int>(options.shortcuts),
                  options.limits.depth, options.limits.sourceBytes, name);
  return workspace.sources.load<ReferencedFile>(file, key, [&] {
    return readReferenced(name, workspace.files.read(file, options.limits.sourceBytes), notation,
                          unmarked, options);
  });
}

std::shared_ptr<const ReferencedFile> readReferenced(const std::string& name, const Bytes& bytes,
                                                     Notation notation, Rules unmarked,
                                                     const ReadOptions& options) {
  auto file = std::make_shared<ReferencedFile>(
      ReferencedFile{bytes ? Source(name, bytes) : Source(name, "")});
  if (bytes) {
    readContent(*file, notation, unmarked, options);
  } else {
    file->faults.push_back(sourceTooLarge(file->source, options.limits));
  }
  return file;
}

}  // namespace worldc::xml3d
