#include "worldc/compiler/editor/session.h"

#include "worldc/format/support/failure.h"
#include "worldc/validator/syntax/encoding.h"

namespace worldc::editor {
namespace {

Encoding encodingOfStart(const Path& file, std::string_view start) {
  Source source(file.native(), std::string(start));
  Faults unreported;
  syntax::decode(source, unreported);
  return source.encoding;
}

}  // namespace

std::string Document::bytesOf(std::string_view content) const {
  constexpr std::size_t kBytesThatDeclare = 16 << 10;
  if (content.starts_with(kByteOrderMark)) {
    return std::string(content);
  }
  const Encoding encoding = markedEncoding
                                ? *markedEncoding
                                : encodingOfStart(file, content.substr(0, kBytesThatDeclare));
  if (std::optional<std::string> encoded = syntax::encode(content, encoding)) {
    return std::move(*encoded);
  }
  // The mark overrides an encoding that lacks some character, so that positions stay right.
  const bool isKnown = syntax::encode("<", encoding).has_value();
  return std::string(isKnown ? kByteOrderMark : "").append(content);
}

const Document* Session::find(const Path& real) const {
  const auto found = documents.find(real);
  return found == documents.end() ? nullptr : &found->second;
}

std::optional<Text> Session::textOf(const Path& real, FileSystem& files) const {
  if (const Document* open = find(real)) {
    return open->text;
  }
  if (files.status(real).type != FileType::Regular) {
    return std::nullopt;
  }
  try {
    if (Bytes bytes = files.read(real, flags.limits.sourceBytes)) {
      Source source(real.native(), std::move(bytes));
      Faults unreported;
      syntax::decode(source, unreported);
      return Text(std::string(source.text));
    }
    return std::nullopt;
  } catch (const Failure&) {
    return std::nullopt;
  }
}

std::optional<Encoding> markedEncodingOnDisk(const Path& file) {
  constexpr std::size_t kBytesToTellBy = 24;  // `<?xml ` in UTF-32.
  FileSystem disk(0);
  try {
    const Encoding encoding = encodingOfStart(file, disk.status(file).type == FileType::Regular
                                                        ? disk.readStart(file, kBytesToTellBy)
                                                        : "");
    const bool isWide = encoding.name.starts_with("UTF-16") || encoding.name.starts_with("UCS");
    return encoding.byteOrderMark || isWide ? std::optional(encoding) : std::nullopt;
  } catch (const Failure&) {
    return std::nullopt;
  }
}

}  // namespace worldc::editor
