#include "worldc/compiler/editor/navigation.h"

#include <algorithm>

#include <fmt/core.h>

#include "worldc/compiler/editor/entities.h"
#include "worldc/compiler/editor/script_names.h"
#include "worldc/format/support/failure.h"
#include "worldc/validator/syntax/js/words.h"

namespace worldc::editor {
namespace {

FileRange rangeOfName(const Declaration& declaration, std::string_view attribute) {
  const std::string_view name = declaration.element->attributeText(attribute);
  return declaration.file->rangeOf(name.empty() ? nameSpanOf(*declaration.element)
                                                : declaration.file->spanOf(name));
}

void addDistinct(std::vector<const ParsedFile*>& files, std::span<const ParsedFile* const> more) {
  for (const ParsedFile* file : more) {
    if (std::ranges::count(files, file) == 0) {
      files.push_back(file);
    }
  }
}

bool selectsNamesake(const FileNames& sheet, const Symbol& id) {
  return std::ranges::any_of(sheet.occurrences, [&](const Occurrence& one) {
    return one.symbol.name == id.name && one.symbol != id &&
           one.symbol.owner.file->elementWithId(id.name);
  });
}

/// A new name must read the same in markup, a URL, a path, a selector and a string of code.
void requireValidName(SymbolKind kind, const std::string& name) {
  const auto consistsOf = [&](std::string_view marks) {
    return !name.empty() && trim(name) == name && std::ranges::all_of(name, [&](char c) {
      return (js::isNameCharacter(c) && c != '$') || marks.find(c) != std::string_view::npos;
    });
  };
  const auto require = [&](bool holds, std::string_view what) {
    if (!holds) {
      throw Failure(fmt::format("{} must be {}", quote(name), what));
    }
  };
  switch (kind) {
    case SymbolKind::Uuid: return require(parseUuid(name).has_value(), "a UUID");
    case SymbolKind::Global:
      return require(js::isName(name) && !js::isReservedWord(name) && !script::findGlobalType(name),
                     "a JavaScript name that neither the language nor the World API uses");
    case SymbolKind::Id:
      return require(consistsOf("-") && !isDigit(name.front()) && name.front() != '-',
                     "made of letters, digits, '_' and '-', and start with a letter or '_'");
    case SymbolKind::Entry:
      return require(consistsOf("-") && name != "parent",
                     "made of letters, digits, '_' and '-', and not be 'parent'");
    default: return require(consistsOf("-. "), "made of letters, digits, spaces, '_', '-' and '.'");
  }
}

}  // namespace

Navigator::Navigator(Snapshot& snapshot, const ParsedFile& file, Position position)
    : snapshot_(snapshot), file_(file) {
  const std::size_t offset = file.text.offsetOf(position);
  for (const Occurrence& occurrence : namesOf(file).occurrences) {
    if (touches(occurrence.span, offset) && (!chosen_ || chosen_->span.end() == offset)) {
      chosen_ = &occurrence;
    }
  }
}

const FileNames& Navigator::namesOf(const ParsedFile& file) {
  const auto known = names_.find(&file);
  return known != names_.end() ? known->second
                               : names_.emplace(&file, namesIn(snapshot_, file)).first->second;
}

std::vector<const ParsedFile*> Navigator::filesInScope() {
  const Symbol& symbol = chosen_->symbol;
  if (symbol.kind >= SymbolKind::Tag) {
    return filesOfVemlWorlds();
  }
  std::vector<const ParsedFile*> files{&file_};
  if (symbol.owner.file) {
    addDistinct(files, {&symbol.owner.file, 1});
    addDistinct(files, snapshot_.filesLinkedBy(*symbol.owner.file));
  }
  const std::string name =
      symbol.kind == SymbolKind::File ? Path(symbol.name).filename().native() : symbol.name;
  addDistinct(files, snapshot_.sourcesMentioning(name, file_.real));
  return files;
}

/// A script that has the name ties together all the worlds that list it.
std::vector<const ParsedFile*> Navigator::filesOfVemlWorlds() {
  std::vector<const ParsedFile*> files{&file_};
  for (std::size_t next = 0; next < files.size(); ++next) {
    const ParsedFile* file = files[next];
    if (file->kind == FileKind::Veml) {
      addDistinct(files, snapshot_.filesLinkedBy(*file));
      addDistinct(files, snapshot_.scenariosOf(*file));
    } else if (file->kind == FileKind::Scenario) {
      addDistinct(files, std::array{snapshot_.worldOf(*file)});
    } else if (!findAll(chosen_->symbol, {&file, 1}).empty()) {
      addDistinct(files, snapshot_.worldsLinking(file->real));
    }
  }
  return files;
}

std::vector<Navigator::Found> Navigator::findAll(const Symbol& symbol,
                                                 std::span<const ParsedFile* const> files) {
  std::vector<Found> found;
  for (const ParsedFile* file : files) {
    for (const Occurrence& occurrence : namesOf(*file).occurrences) {
      if (occurrence.symbol == symbol) {
        found.push_back({file, &occurrence});
      }
    }
  }
  std::ranges::sort(found, [](const Found& a, const Found& b) {
    return std::tie(a.file->real, a.occurrence->span.offset) <
           std::tie(b.file->real, b.occurrence->span.offset);
  });
  return found;
}

/// Where the place of a name tells which of several definitions it means.
std::vector<FileRange> Navigator::definitionsByContext() {
  const Declaration& context = chosen_->context;
  std::vector<FileRange> found;
  if (!chosen_->entityPath.empty()) {
    for (const Element* entity :
         EntityFinder(*context.file).find(chosen_->entityPath, context.element)) {
      found.push_back(rangeOfName({context.file, entity}, nameAttributeOf(*context.file)));
    }
  } else if (chosen_->symbol.kind == SymbolKind::Entry) {
    for (const Declaration& layer :
         layersNamed(lineageOf(snapshot_, context), chosen_->symbol.name)) {
      found.push_back(rangeOfName(layer, "name"));
    }
  }
  return found;
}

std::vector<FileRange> Navigator::definitions() {
  if (!chosen_) {
    return {};
  }
  const Symbol& symbol = chosen_->symbol;
  if (symbol.kind == SymbolKind::File) {
    return {{symbol.name}};
  }
  std::vector<FileRange> found = definitionsByContext();
  if (!found.empty()) {
    return found;
  }
  const std::vector<const ParsedFile*> files =
      symbol.kind == SymbolKind::Id ? std::vector{symbol.owner.file} : filesInScope();
  for (const auto& [file, occurrence] : findAll(symbol, files)) {
    if (occurrence->use == Use::Definition) {
      found.push_back(file->rangeOf(occurrence->span));
    }
  }
  return found;
}

std::vector<FileRange> Navigator::references(Definitions definitions) {
  if (!chosen_) {
    return {};
  }
  std::vector<FileRange> found;
  for (const auto& [file, occurrence] : findAll(chosen_->symbol, filesInScope())) {
    if (definitions == Definitions::Include || occurrence->use != Use::Definition) {
      found.push_back(file->rangeOf(occurrence->span));
    }
  }
  return found;
}

void Navigator::requireRenamable(std::span<const ParsedFile* const> files) {
  const Symbol& symbol = chosen_->symbol;
  if (symbol.kind == SymbolKind::File) {
    throw Failure("worldc renames what is in a file, but not the file itself");
  }
  for (const ParsedFile* file : files) {
    if (symbol.kind >= SymbolKind::Tag && namesOf(*file).hasFaultyScript) {
      throw Failure(fmt::format("{} has a syntax error, so not every use of {} can be found",
                                quote(file->file.filename().native()), quote(symbol.name)));
    }
    if (file->kind == FileKind::StyleSheet && selectsNamesake(namesOf(*file), symbol)) {
      throw Failure(fmt::format("{} also selects {} in another page",
                                quote(file->file.filename().native()), quote("#" + symbol.name)));
    }
  }
  if (std::ranges::none_of(findAll(symbol, files), [](const Found& found) {
        return found.occurrence->use == Use::Definition;
      })) {
    throw Failure(fmt::format("{} is not defined in this world", quote(symbol.name)));
  }
}

void Navigator::requireUnused(const std::string& name, std::span<const ParsedFile* const> files) {
  Symbol rival = chosen_->symbol;
  rival.name = rival.kind == SymbolKind::Uuid ? uuidSymbol(name).name : name;
  const bool isGlobal = rival.kind == SymbolKind::Global;
  for (const ParsedFile* file : files) {
    // A new global must not capture a built-in name either, nor be hidden by a local one.
    const bool taken =
        std::ranges::any_of(
            findAll(rival, {&file, 1}),
            [&](const Found& one) { return isGlobal || one.occurrence->use == Use::Definition; }) ||
        (isGlobal && std::ranges::count(namesOf(*file).localNames, name) != 0 &&
         !findAll(chosen_->symbol, {&file, 1}).empty());
    if (taken && rival != chosen_->symbol) {
      throw Failure(fmt::format("{} is already used in {}", quote(name),
                                quote(file->file.filename().native())));
    }
  }
}

std::optional<TextEdit> Navigator::prepareRename() {
  if (!chosen_) {
    return std::nullopt;
  }
  requireRenamable(filesInScope());
  return TextEdit{file_.text.rangeOf(chosen_->span), chosen_->symbol.name};
}

FileEdits Navigator::rename(const std::string& name) {
  if (!chosen_) {
    throw Failure("there is no id, tag, asset entry or global here");
  }
  const std::vector<const ParsedFile*> files = filesInScope();
  requireRenamable(files);
  requireValidName(chosen_->symbol.kind, name);
  // An entry's files were chosen for having its old name.
  std::vector<const ParsedFile*> rivals = files;
  if (chosen_->symbol.kind == SymbolKind::Entry) {
    addDistinct(rivals, snapshot_.sourcesMentioning(name, file_.real));
  }
  requireUnused(name, rivals);
  FileEdits edits;
  for (const auto& [file, occurrence] : findAll(chosen_->symbol, files)) {
    edits[file->real].push_back({file->text.rangeOf(occurrence->span),
                                 occurrence->use == Use::Shorthand
                                     ? fmt::format("{}: {}", chosen_->symbol.name, name)
                                     : name});
  }
  return edits;
}

}  // namespace worldc::editor
