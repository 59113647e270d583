#include "worldc/compiler/editor/occurrences.h"

#include <algorithm>

#include "worldc/compiler/editor/purposes.h"
#include "worldc/compiler/editor/script_names.h"
#include "worldc/format/support/url.h"
#include "worldc/validator/css/tokens.h"

namespace worldc::editor {
namespace {

class MarkupNames {
 public:
  MarkupNames(Snapshot& snapshot, const ParsedFile& file) : snapshot_(snapshot), file_(file) {}

  FileNames ofMarkup() && {
    for (const Element& element : file_.tree().elements) {
      for (const syntax::Attribute& attribute : element.attributes()) {
        read({element, attribute});
      }
      if (element.descendantCount == 0) {
        read(syntax::Value(element));
      }
    }
    return std::move(names_);
  }

  FileNames ofStyleSheet() && {
    for (const ParsedFile* page : snapshot_.worldsLinking(file_.real)) {
      readSelectors(file_.source.text, Purpose::StyleRules, *page);
    }
    return std::move(names_);
  }

 private:
  void add(Symbol symbol, std::string_view written, Use use = Use::Reference,
           const Declaration& context = {}, std::string_view entityPath = {}) {
    if (!written.empty()) {
      names_.occurrences.push_back(
          {std::move(symbol), file_.spanOf(written), use, context, entityPath});
    }
  }

  void addPlain(SymbolKind kind, std::string_view name, Use use) {
    add({kind, std::string(name)}, name, use);
  }

  void read(const syntax::Value& value) {
    const std::string_view text = value.attribute() ? value.text() : trim(value.text());
    const Element& element = value.element();
    const Declaration parent{&file_, element.parent()};
    switch (const Purpose purpose = text.empty() ? Purpose::None : purposeOf(file_, value)) {
      case Purpose::None: return;
      case Purpose::Url: return readUrl(trim(text));
      case Purpose::OwnId:
        return add({SymbolKind::Id, std::string(text), {&file_}}, text, Use::Definition);
      case Purpose::OwnTag: return addPlain(SymbolKind::Tag, text, Use::Definition);
      case Purpose::OwnUuid: return add(uuidSymbol(text), trim(text), Use::Definition);
      case Purpose::OwnService: return addPlain(SymbolKind::Service, text, Use::Definition);
      case Purpose::OwnEntry: return addEntry(parent, text, Use::Definition);
      case Purpose::Tag: return addPlain(SymbolKind::Tag, text, Use::Reference);
      case Purpose::Service: return addPlain(SymbolKind::Service, text, Use::Reference);
      case Purpose::EntityPath: return readEntityPath(element, trim(text));
      case Purpose::Includes: return readIncludes(parent, text);
      case Purpose::EntrySelectors:
        return readEntrySelectors(isAsset(element) ? Declaration{&file_, &element} : parent, text);
      case Purpose::Selector:
      case Purpose::StyleRules: return readSelectors(text, purpose, file_);
      case Purpose::Compute: return readCompute(text);
      case Purpose::Code:
      case Purpose::FunctionName:
        return addNamesInCode({file_.source, text},
                              value.attribute() ? CodeForm::Fragment : CodeForm::Script, names_);
    }
  }

  void readUrl(std::string_view url) {
    if (const std::optional<Path> file = snapshot_.locate(file_, url)) {
      add({SymbolKind::File, file->native()}, pathOfUrl(url));
    }
    const std::size_t hash = url.find('#');
    if (const ParsedFile* target =
            hash == std::string_view::npos ? nullptr : snapshot_.follow(file_, url)) {
      const std::string_view id = url.substr(hash + 1);
      add({SymbolKind::Id, percentDecode(id), {target}}, id);
    }
  }

  /// Only the URL of `dataflow['#id']` has quotes around it.
  void readCompute(std::string_view text) {
    for (const char quoteMark : {'\'', '"'}) {
      const std::vector<std::string_view> parts = split(text, quoteMark);
      for (std::size_t i = 1; i + 1 < parts.size(); i += 2) {
        readUrl(parts[i]);
      }
    }
  }

  void readSelectors(std::string_view text, Purpose purpose, const ParsedFile& page) {
    std::vector<Occurrence>& all = names_.occurrences;
    std::size_t certain = all.size();
    for (const css::Token& token : css::tokenize(text)) {
      if (token.kind == css::TokenKind::Hash) {
        add({SymbolKind::Id, token.value(), {&page}}, token.inner());
      } else if (token.is('{')) {
        certain = all.size();
      } else if (purpose == Purpose::StyleRules && (token.is(';') || token.is('}'))) {
        all.resize(certain);  // They were colours.
      }
    }
  }

  void readEntityPath(const Element& behaviour, std::string_view path) {
    const ParsedFile* world = file_.kind == FileKind::Scenario ? snapshot_.worldOf(file_) : &file_;
    if (!world) {
      return;
    }
    if (world->kind == FileKind::Veml && parseUuid(path)) {
      return add(uuidSymbol(path), path);
    }
    for (const std::string_view step : split(path, '/')) {
      const std::string_view name =
          step.substr(0, step.ends_with(']') ? step.rfind('[') : step.size());
      add(world->kind == FileKind::Veml ? Symbol{SymbolKind::Tag, percentDecode(name)}
                                        : Symbol{SymbolKind::Id, percentDecode(name), {world}},
          name, Use::Reference, {world, world == &file_ ? &behaviour : nullptr},
          {path.begin(), step.end()});
    }
  }

  void addEntry(const Declaration& asset, std::string_view name, Use use = Use::Reference) {
    if (const std::vector<Declaration> lineage = lineageOf(snapshot_, asset); !lineage.empty()) {
      add({SymbolKind::Entry, std::string(name), lineage.back()}, name, use, asset);
    }
  }

  void readIncludes(const Declaration& asset, std::string_view list) {
    for (const std::string_view item : split(list, ',')) {
      for (std::string_view path : splitWords(item)) {
        std::optional<Declaration> scope = asset;
        for (std::size_t dot = path.find('.'); scope && dot != std::string_view::npos;
             path.remove_prefix(dot + 1), dot = path.find('.')) {
          const std::string_view step = path.substr(0, dot);
          if (step != "parent") {
            addEntry(*scope, step);
          }
          scope = stepFrom(snapshot_, *scope, step);
        }
        if (scope) {
          addEntry(*scope, path);
        }
      }
    }
  }

  void readEntrySelectors(const Declaration& asset, std::string_view list) {
    for (const std::string_view item : split(list, ',')) {
      if (const std::string_view name = trim(item); !name.starts_with('.') && name != "*") {
        addEntry(asset, name);
      }
    }
  }

  Snapshot& snapshot_;
  const ParsedFile& file_;
  FileNames names_;
};

}  // namespace

FileNames namesIn(Snapshot& snapshot, const ParsedFile& file) {
  FileNames names;
  if (file.kind == FileKind::Script) {
    addNamesInCode({file.source, file.source.text}, CodeForm::Script, names);
  } else if (file.kind == FileKind::StyleSheet) {
    names = MarkupNames(snapshot, file).ofStyleSheet();
  } else if (file.hasSchema()) {
    names = MarkupNames(snapshot, file).ofMarkup();
  }
  return names;
}

}  // namespace worldc::editor
