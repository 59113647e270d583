#include "worldc/compiler/editor/value_completion.h"

#include <algorithm>
#include <set>

#include "worldc/compiler/editor/entities.h"
#include "worldc/compiler/editor/occurrences.h"
#include "worldc/compiler/editor/purposes.h"
#include "worldc/format/support/url.h"
#include "worldc/validator/css/tokens.h"
#include "worldc/validator/syntax/js/words.h"

namespace worldc::editor {
namespace {

std::string escapeInMarkup(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    switch (c) {
      case '&': escaped += "&amp;"; break;
      case '<': escaped += "&lt;"; break;
      case '"': escaped += "&quot;"; break;
      case '\'': escaped += "&apos;"; break;
      default: escaped += c;
    }
  }
  return escaped;
}

std::string escapeInString(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    escaped.append(c == '\\' || c == '"' || c == '\'' || c == '`' ? "\\" : "").push_back(c);
  }
  return escaped;
}

std::string escapeInUrl(std::string_view name) {
  return percentEncode(name, [](char c) { return c == '%' || c == '?' || c == '#' || c == ':'; });
}

/// Whether the URL in that value may lead to such an element.
bool mayLeadTo(const syntax::Value& url, const Element& target) {
  const auto among = [&](auto names) { return std::ranges::count(names, target.name()) != 0; };
  const std::string name = lowerCase(url.name());
  if (name == "material" || name == "shader") {
    return among(words("material", "shader", "lightshader"));
  }
  if (name == "transform") {
    return among(words("transform", "data"));
  }
  if (name == "view" || name == "activeview") {
    return target.is("view");
  }
  if (name == "compute") {
    return target.is("dataflow");
  }
  return isAsset(url.element()) || !url.attribute()
             ? isAsset(target)
             : among(words("data", "mesh", "material", "shader", "lightshader"));
}

class ValueCompleter {
 public:
  ValueCompleter(Snapshot& snapshot, const ParsedFile& file, const Cursor& cursor)
      : snapshot_(snapshot), file_(file), cursor_(cursor), typed_(cursor.typed) {}

  std::vector<Completion> run() && {
    if (cursor_.spot == Spot::ScriptText) {
      typed_ = file_.text.lineBefore(cursor_.offset);
      if (startsTagInCode()) {
        for (const ParsedFile* world : snapshot_.worldsLinking(file_.real)) {
          addNames(*world, SymbolKind::Tag, escapeInString);
        }
      }
    } else if (cursor_.attribute && cursor_.attribute->name() == "xsi:type") {
      addTypes();
    } else {
      addByPurpose(purposeOf(file_, cursor_.value()));
    }
    return std::move(items_);
  }

 private:
  using Escape = std::string (*)(std::string_view);

  /// Only what was typed since the last of the marks is replaced.
  void startAfter(std::string_view marks) { typed_.remove_prefix(typed_.find_last_of(marks) + 1); }

  void add(CompletionKind kind, const std::string& text, std::string_view detail = {},
           std::string_view documentation = {}) {
    if (!text.empty() && offered_.insert(text).second) {
      items_.push_back({kind, text, std::string(detail), std::string(documentation), typed_.size(),
                        file_.isMarkup() ? escapeInMarkup(text) : text});
    }
  }

  void addByPurpose(Purpose purpose) {
    const Element& element = *cursor_.element;
    switch (purpose) {
      case Purpose::Url: return addUrls();
      case Purpose::Compute:
        if (typed_.find('[') != std::string_view::npos) {
          startAfter("['\"");
          addUrls();
        }
        return;
      case Purpose::Selector: return addIds(file_, "#", css::escapeName);
      case Purpose::Tag: return addNames(file_, SymbolKind::Tag);
      case Purpose::Service: return addNames(file_, SymbolKind::Service);
      case Purpose::EntityPath: return addEntities();
      case Purpose::OwnEntry: return addEntries({&file_, element.parent()}, 1);
      case Purpose::Includes: return addIncludes();
      case Purpose::EntrySelectors:
        startAfter(", ");
        return addEntries({&file_, isAsset(element) ? &element : element.parent()});
      case Purpose::Code:
      case Purpose::FunctionName: return addCode();
      default: return addWords();
    }
  }

  void addWords() {
    const schema::Documentation& about = file_.documentationOf(cursor_.value());
    startAfter(" ");
    for (const std::string_view word : about.words) {
      add(CompletionKind::Word, std::string(word), word == about.defaultValue ? "default" : "");
    }
  }

  void addTypes() {
    startAfter(":");
    for (const schema::SchemaType* type : typesFor(file_, *cursor_.element)) {
      add(CompletionKind::Type, type->name, {}, schema::documentationOf(*file_.schema, *type).text);
    }
  }

  void addNames(const ParsedFile& file, SymbolKind kind, Escape escape = nullptr) {
    for (const Occurrence& name : namesIn(snapshot_, file).occurrences) {
      if (name.symbol.kind == kind && name.use == Use::Definition) {
        add(kind == SymbolKind::Global ? CompletionKind::Function : CompletionKind::Reference,
            escape ? escape(name.symbol.name) : name.symbol.name, file.file.filename().native());
      }
    }
  }

  /// If so, only the tag is replaced.
  bool startsTagInCode() {
    const std::size_t quoteMark = typed_.find_last_of("\"'`");
    if (quoteMark == std::string_view::npos ||
        !trim(typed_.substr(0, quoteMark)).ends_with("ByTag(")) {
      return false;
    }
    typed_.remove_prefix(quoteMark + 1);
    return true;
  }

  void addCode() {
    if (startsTagInCode()) {
      return addNames(file_, SymbolKind::Tag, escapeInString);
    }
    // The name of a script's file reads as code until it is whole.
    if (!cursor_.attribute &&
        trim(cursor_.element->text).find_first_of("\n;(=") == std::string_view::npos) {
      return addUrls();
    }
    const std::string_view before = typed_;
    typed_ = {std::find_if_not(typed_.rbegin(), typed_.rend(), js::isNameCharacter).base(),
              typed_.end()};
    if (before.substr(0, before.size() - typed_.size()).ends_with('.')) {
      return;
    }
    addNames(file_, SymbolKind::Global);
    for (const ParsedFile* script : snapshot_.filesLinkedBy(file_)) {
      addNames(*script, SymbolKind::Global);
    }
  }

  void addEntities() {
    const bool inScenario = file_.kind == FileKind::Scenario;
    if (const ParsedFile* world = inScenario ? snapshot_.worldOf(file_) : &file_) {
      for (auto& [text, path] :
           EntityFinder(*world).referencesFrom(inScenario ? nullptr : cursor_.element)) {
        add(CompletionKind::Reference, typed_.starts_with('/') ? path : text, path);
      }
    }
  }

  void addIncludes() {
    startAfter(", ");
    std::optional<Declaration> scope = Declaration{&file_, cursor_.element->parent()};
    for (std::size_t dot = typed_.find('.'); scope && dot != std::string_view::npos;
         dot = typed_.find('.')) {
      scope = stepFrom(snapshot_, *scope, typed_.substr(0, dot));
      typed_.remove_prefix(dot + 1);
    }
    if (scope) {
      addEntries(*scope);
    }
  }

  /// `skipped` counts assets of the lineage, from this one.
  void addEntries(const Declaration& asset, std::size_t skipped = 0) {
    const std::vector<Declaration> lineage = lineageOf(snapshot_, asset);
    for (const Declaration& layer : std::span(lineage).subspan(std::min(skipped, lineage.size()))) {
      for (const Element& entry : layer.element->children()) {
        if (&entry != cursor_.element) {
          add(CompletionKind::Reference, std::string(entry.attributeText("name")), entry.name());
        }
      }
    }
  }

  void addIds(const ParsedFile& file, std::string_view mark, Escape escape) {
    for (const Element& element : file.tree().elements) {
      const std::string_view id = element.attributeText("id");
      if (!id.empty() && &element != cursor_.element && mayLeadTo(cursor_.value(), element)) {
        add(CompletionKind::Reference, std::string(mark) + escape(id), element.name());
      }
    }
  }

  void addUrls() {
    const std::string_view url = typed_;
    if (url.find('#') != std::string_view::npos) {
      startAfter("#");
      if (const ParsedFile* target = snapshot_.follow(file_, url)) {
        addIds(*target, "", escapeInUrl);
      }
      return;
    }
    if (file_.kind == FileKind::Xml3d && url.find('/') == std::string_view::npos &&
        !cursor_.element->is("img") && !cursor_.element->is("video")) {
      addIds(file_, "#", escapeInUrl);
    }
    startAfter("/");
    if (!isAbsoluteUrl(url)) {
      addFiles(snapshot_.resolve(file_, url.substr(0, url.size() - typed_.size())));
    }
  }

  void addFiles(const std::string& folderUrl) {
    FileSystem& files = *snapshot_.files();
    const Path folder = (file_.file.parent_path() / percentDecode(folderUrl)).lexically_normal();
    const FileState state = files.lookUp(folder, snapshot_.rootOf(file_.file)).state;
    if (state != FileState::NotRegular || files.status(folder).type != FileType::Folder) {
      return;
    }
    for (const FolderEntry& entry : files.list(folder)) {
      const bool isFolder = files.status(folder / entry.name).type == FileType::Folder;
      if (!entry.name.starts_with('.') && folder / entry.name != file_.file) {
        add(isFolder ? CompletionKind::Folder : CompletionKind::File,
            escapeInUrl(entry.name) + (isFolder ? "/" : ""));
      }
    }
  }

  Snapshot& snapshot_;
  const ParsedFile& file_;
  const Cursor& cursor_;
  std::string_view typed_;
  std::set<std::string> offered_;
  std::vector<Completion> items_;
};

}  // namespace

std::vector<Completion> completeValue(Snapshot& snapshot, const ParsedFile& file,
                                      const Cursor& cursor) {
  return ValueCompleter(snapshot, file, cursor).run();
}

std::vector<const schema::SchemaType*> typesFor(const ParsedFile& file, const Element& element) {
  std::vector<const schema::SchemaType*> types;
  const schema::ElementRule* rule = file.ruleOf(element);
  if (rule && rule->type->content != schema::Content::Text) {
    for (const schema::SchemaType& type : file.schema->types) {
      if (&type != rule->type && !type.abstract && !type.name.empty() &&
          type.isOrExtends(*rule->type)) {
        types.push_back(&type);
      }
    }
  }
  std::ranges::sort(types, {}, &schema::SchemaType::name);
  return types;
}

}  // namespace worldc::editor
