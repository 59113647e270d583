#include "worldc/compiler/xml3d/documents.h"

#include <algorithm>

#include <fmt/core.h>

#include "worldc/compiler/xml3d/data_url.h"
#include "worldc/compiler/xml3d/linked_sheets.h"
#include "worldc/format/support/text.h"

namespace worldc::xml3d {
namespace {

namespace fs = std::filesystem;

bool hasDocumentSuffix(std::string_view url) {
  const std::string suffix = lowerCase(fs::path(pathOfUrl(url)).extension().native());
  return std::ranges::count(words("", ".xml", ".xhtml", ".html", ".htm", ".json"), suffix) != 0;
}

/// The first character that is neither white space nor part of a byte order mark.
char firstCharacter(std::string_view start) {
  const std::size_t at =
      start.find_first_not_of(std::string_view(" \t\r\n\xef\xbb\xbf\xfe\xff\0", 10));
  return at == std::string::npos ? '\0' : start[at];
}

}  // namespace

const Document* Documents::readInput(Source& source, syntax::Markup markup) {
  const Workspace& workspace = session_.workspace();
  Faults faults;
  input_ =
      readDocument(source, markup, unmarked_, workspace.context, faults, LinkedSheets(session_));
  workspace.context.findings.reportAll(std::move(faults));
  if (input_) {
    unmarked_ = input_->rules;
    files_.emplace(workspace.locator.inputFile(), input_.get());
  }
  return input_.get();
}

std::optional<std::string> Documents::resolve(const ResourceUse& use, std::string_view base) {
  if (isDataUrl(use.url)) {
    return use.url;
  }
  std::string url = use.url;
  if (url.find('\\') != std::string::npos) {
    std::ranges::replace(url, '\\', '/');
    session_.report({Code::UrlBackslash, use.place,
                     fmt::format("the URL {} has a backslash", quote(use.url)),
                     fmt::format("write {}", quote(url))});
  }
  if (!url.starts_with('/') || isAbsoluteUrl(url) || isAbsoluteUrl(base)) {
    return resolveUrl(base, url);
  }
  if (const std::optional<std::string> root = session_.workspace().locator.urlOfRoot()) {
    return normalizeUrl(*root + url);
  }
  session_.report({Code::MissingResource, use.place,
                   fmt::format("{} is relative to the root, but no root is set", quote(url)),
                   "name the folder that is served as '/' with --root"});
  return std::nullopt;
}

Target Documents::follow(const Token& url, const Node& holder) {
  if (url.text.starts_with('#')) {
    const auto& ids = holder.document->ids;
    const auto found = ids.find(url.text.substr(1));
    const Node* node = found != ids.end() ? found->second
                                          : findId(*holder.document,
                                                   percentDecode(url.text.substr(1)), url.place());
    return node ? Target(node) : Unavailable{url.text};
  }
  ResourceUse use{std::string(url.text), url.place()};
  if (url.text.find_first_of("#./") == std::string_view::npos &&
      holder.document->ids.contains(url.text)) {
    session_.report({Code::UnknownReference, use.place,
                     fmt::format("{} is read as a file name", quote(url.text)),
                     fmt::format("write '#{}'", url.text)});
    return Unavailable{url.text};
  }
  std::optional<std::string> resolved = resolve(use, bases_[holder.document]);
  if (!resolved) {
    return Unavailable{url.text};
  }
  use.url = std::move(*resolved);
  return follow(use);
}

Target Documents::follow(const ResourceUse& use) {
  const std::size_t hash = std::min(use.url.find('#'), use.url.size());
  const Content& content = open({use.url.substr(0, hash), use.place});
  if (const auto* unavailable = std::get_if<Unavailable>(&content)) {
    return *unavailable;
  }
  if (const auto* json = std::get_if<JsonDocument>(&content)) {
    return json;
  }
  const Document& document = *std::get<const Document*>(content);
  const Node* node = findId(
      document, percentDecode(use.url.substr(std::min(hash + 1, use.url.size()))), use.place);
  return node ? Target(node) : Unavailable{session_.keep(use.url)};
}

const Node* Documents::followTo(const Token& url, const Node& holder, std::span<const Tag> wanted,
                                std::string_view expected) {
  const Target target = follow(url, holder);
  const Node* const* node = std::get_if<const Node*>(&target);
  if (node && std::ranges::count(wanted, (*node)->tag) != 0) {
    return *node;
  }
  if (node && (*node)->tag == Tag::Custom &&
      (*node)->element->name().find('-') != std::string_view::npos) {
    session_.report(
        url.finding(Code::UnresolvedData,
                    fmt::format("{} is a web component, which only its script can interpret",
                                quote(url.text))));
  } else if (!std::holds_alternative<Unavailable>(target)) {
    Finding finding = url.finding(
        Code::WrongTarget,
        fmt::format("{} is {}, not {}", quote(url.text),
                    node ? fmt::format("a <{}>", (*node)->element->name()) : "xml3d-json",
                    expected));
    if (node) {
      finding.related = {{(*node)->place(), "defined here"}};
    }
    session_.report(std::move(finding));
  }
  return nullptr;
}

const Node* Documents::findId(const Document& document, std::string_view id, const Place& place) {
  if (const auto found = document.ids.find(id); found != document.ids.end()) {
    return found->second;
  }
  std::vector<std::string_view> ids;
  if (session_.maySearch(document.nodes.size())) {
    for (const Node& node : document.nodes) {
      if (!node.id.empty()) {
        ids.push_back(node.id);
      }
    }
  }
  const std::string where =
      place.source == document.source ? "" : " in " + quote(document.source->name);
  session_.report({Code::UnknownReference, place,
                   id.empty() ? fmt::format("the reference names no element{}", where)
                              : fmt::format("no element{} has the id {}", where, quote(id)),
                   id.empty() ? "end it with '#' and an id" : didYouMean(id, ids)});
  return nullptr;
}

Url Documents::noteResource(const Token& url, const Node& holder) {
  ResourceUse use{std::string(url.text), url.place()};
  const std::optional<std::string> resolved = resolve(use, bases_[holder.document]);
  use.url = resolved.value_or(use.url);
  if (resolved && checkedResources_.insert(use.url).second) {
    session_.workspace().locator.check({&use, 1}, session_.workspace().context.findings);
  }
  return {use.url};
}

const Documents::Content& Documents::open(const ResourceUse& use) {
  const Content*& known = urls_[use.url];
  if (known) {
    return *known;
  }
  if (isDataUrl(use.url)) {
    return *(known = &withoutFile_.emplace_back(readEmbedded(use)));
  }
  ResourceLocator::Outcome outcome = session_.workspace().locator.locate(use);
  if (const auto* file = std::get_if<fs::path>(&outcome)) {
    const auto found = files_.find(*file);
    return *(known =
                 &(found != files_.end() ? found : files_.emplace(*file, read(use, *file)).first)
                      ->second);
  }
  if (auto* finding = std::get_if<Finding>(&outcome)) {
    session_.report(std::move(*finding));
  } else if (hasDocumentSuffix(use.url)) {
    session_.report(
        {Code::MissingResource, use.place,
         fmt::format("{} is needed, but is remote", quote(use.url)),
         fmt::format("nothing is fetched: supply a copy with --map {}=DIR", folderOfUrl(use.url))});
  } else {
    needsPlugIn(use);
  }
  return *(known = &withoutFile_.emplace_back(Unavailable{session_.keep(use.url)}));
}

Unavailable Documents::needsPlugIn(const ResourceUse& use) {
  session_.report({Code::UnresolvedData, use.place,
                   fmt::format("{} is neither XML3D nor xml3d-json, so only a plug-in can read it",
                               quote(use.url)),
                   "anything that uses it is kept, and marked as unresolved"});
  return {session_.keep(use.url)};
}

Documents::Content Documents::read(const ResourceUse& use, const fs::path& file) {
  const Workspace& workspace = session_.workspace();
  constexpr std::size_t kBytesSniffed = 512;
  const char first = firstCharacter(workspace.files.readStart(file, kBytesSniffed));
  if (first != '<' && first != '{' && !hasDocumentSuffix(use.url)) {
    return needsPlugIn(use);
  }
  const bool isJson =
      first != '<' && (first == '{' || equalIgnoringCase(file.extension().native(), ".json"));
  return contentOf(
      loadReferenced(file, isJson ? Notation::Json : Notation::Markup, unmarked_, workspace), use,
      first);
}

Documents::Content Documents::readEmbedded(const ResourceUse& use) {
  std::optional<std::string> bytes = decodeDataUrl(use, session_);
  if (!bytes) {
    return Unavailable{"a faulty data URL"};
  }
  const char first = firstCharacter(*bytes);
  if (first != '<' && first != '{') {
    return needsPlugIn(use);
  }
  const auto embedded = readReferenced(nameOfDataUrl(use), shareBytes(std::move(*bytes)),
                                       first == '{' ? Notation::Json : Notation::Markup, unmarked_,
                                       session_.workspace().context);
  session_.workspace().sources.keep(embedded);
  return contentOf(*embedded, use, first);
}

/// `first` is the file's first character.
Documents::Content Documents::contentOf(const ReferencedFile& loaded, const ResourceUse& use,
                                        char first) {
  session_.workspace().context.findings.reportAll(loaded.faults);
  if (const auto* document = std::get_if<std::unique_ptr<Document>>(&loaded.content)) {
    bases_[document->get()] = isDataUrl(use.url) ? "" : folderOfUrl(use.url);
    return document->get();
  }
  if (const auto* json = std::get_if<JsonDocument>(&loaded.content)) {
    return readSlices(*json);
  }
  using Refusal = ReferencedFile::Refusal;
  const Refusal refusal = std::get<Refusal>(loaded.content);
  if (refusal == Refusal::OtherJson ||
      (refusal == Refusal::OtherMarkup && first == '<' && !hasDocumentSuffix(use.url))) {
    return needsPlugIn(use);
  }
  if (refusal == Refusal::OtherMarkup) {
    session_.report(
        {Code::WrongTarget, use.place, fmt::format("{} contains no <xml3d>", quote(use.url))});
  }
  return Unavailable{session_.keep(use.url)};
}

Documents::Content Documents::readSlices(JsonDocument json) {
  for (JsonValues& frame : json.frames) {
    json.faulty = (frame.slice && !readSlice(frame)) || json.faulty;
  }
  return json;
}

std::optional<std::string_view> Documents::bufferAt(const ResourceUse& use) {
  if (isDataUrl(use.url)) {
    std::optional<std::string> bytes = decodeDataUrl(use, session_);
    return bytes ? std::optional(session_.keep(std::move(*bytes))) : std::nullopt;
  }
  const Workspace& workspace = session_.workspace();
  // As in xml3d.js, a buffer is relative to the scene and not to the JSON file.
  const std::optional<std::string> url = resolve(use, "");
  ResourceLocator::Outcome outcome = url ? workspace.locator.locate({*url, use.place}) : Remote{};
  const auto* file = std::get_if<fs::path>(&outcome);
  if (!file) {
    auto* finding = std::get_if<Finding>(&outcome);
    if (url) {
      Finding missing = finding ? *finding
                                : Finding{Code::MissingResource, use.place,
                                          fmt::format("{} is needed, but is remote", quote(*url))};
      missing.help = missing.help.empty()
                         ? "a buffer's URL is relative to the scene's file, not to the JSON file"
                         : missing.help;
      session_.report(std::move(missing));
    }
    return std::nullopt;
  }
  const auto [buffer, added] = buffers_.try_emplace(*file);
  if (added) {
    const Source* source = workspace.sources.read(workspace.locator.shownName(*file), *file);
    buffer->second = source ? source->text : "";
  }
  return buffer->second;
}

bool Documents::readSlice(JsonValues& frame) {
  const auto& [use, offset, length] = *frame.slice;
  const std::optional<std::string_view> buffer = bufferAt(use);
  if (!buffer) {
    return false;
  }
  const std::string_view bytes = *buffer;
  const Scalar scalar = scalarOf(frame.values.type);
  if (offset > bytes.size() || length > bytes.size() - offset || length % bytesIn(scalar) != 0) {
    session_.report(
        {Code::BadJson, use.place,
         fmt::format("{} from offset {} do not form complete values inside {}, which has {}",
                     countOf(length, "byte"), offset, quote(use.url),
                     countOf(bytes.size(), "byte"))});
    return false;
  }
  frame.values.frame.values =
      Array::copyOf(scalar, std::as_bytes(std::span(bytes.substr(offset, length))));
  return true;
}

}  // namespace worldc::xml3d
