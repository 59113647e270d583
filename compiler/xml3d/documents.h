#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <variant>

#include "worldc/compiler/xml3d/referenced_file.h"
#include "worldc/compiler/xml3d/session.h"
#include "worldc/validator/xml3d/json_document.h"

namespace worldc::xml3d {

/// What a reference names cannot be had. This has been reported.
struct Unavailable {
  std::string_view what;
};

using Target = std::variant<Unavailable, const Node*, const JsonDocument*>;

/// Follows references between files, reading each file once.
class Documents {
 public:
  explicit Documents(Session& session) : session_(session) {}

  /// Reads the input, whose rules then go for every document that has none of its own.
  /// Null if it is unreadable.
  const Document* readInput(Source& source, syntax::Markup markup);

  /// `url` stands in the document of `holder`.
  Target follow(const Token& url, const Node& holder);
  /// `use.url` is relative to the input.
  Target follow(const ResourceUse& use);

  /// Like `follow`, but reports a target that is none of `wanted`, and gives null for it.
  const Node* followTo(const Token& url, const Node& holder, std::span<const Tag> wanted,
                       std::string_view expected);

  /// The element with that id. Reports it at `place`, and gives null, if there is none.
  const Node* findId(const Document& document, std::string_view id, const Place& place);

  /// Checks a file that is only referred to, and gives its URL relative to the input.
  Url noteResource(const Token& url, const Node& holder);

 private:
  using Content = std::variant<Unavailable, const Document*, JsonDocument>;

  std::optional<std::string> resolve(const ResourceUse& use, std::string_view base);
  const Content& open(const ResourceUse& use);
  Content read(const ResourceUse& use, const std::filesystem::path& file);
  Content readEmbedded(const ResourceUse& use);
  Content contentOf(const ReferencedFile& loaded, const ResourceUse& use, char first);
  std::optional<std::string_view> bufferAt(const ResourceUse& use);
  Content readSlices(JsonDocument json);
  bool readSlice(JsonValues& frame);
  Unavailable needsPlugIn(const ResourceUse& use);

  Session& session_;
  Rules unmarked_ = Rules::Version5;
  std::unique_ptr<Document> input_;
  std::map<std::filesystem::path, Content> files_;
  std::unordered_map<std::string, const Content*> urls_;
  std::deque<Content> withoutFile_;
  std::unordered_map<const Document*, std::string> bases_;  ///< The URL of each one's folder.
  std::map<std::filesystem::path, std::string_view> buffers_;
  std::unordered_set<std::string> checkedResources_;
};

}  // namespace worldc::xml3d
