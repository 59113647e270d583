#include "worldc/compiler/project/config.h"

#include <algorithm>

#include <fmt/core.h>
#include <toml++/toml.h>

#include "worldc/compiler/project/option_values.h"
#include "worldc/compiler/project/settings_file.h"
#include "worldc/format/support/failure.h"
#include "worldc/format/support/text.h"
#include "worldc/format/support/url.h"
#include "worldc/validator/diagnostics/findings.h"
#include "worldc/validator/syntax/js/words.h"

namespace worldc {
namespace {

namespace fs = std::filesystem;

bool anyCovers(std::span<const Glob> globs, const fs::path& folder, const fs::path& path) {
  if (globs.empty()) {
    return false;
  }
  const fs::path relative = path.lexically_relative(folder);
  return !relative.empty() && *relative.begin() != ".." &&
         std::ranges::any_of(globs, [&](const Glob& glob) { return glob.covers(relative); });
}

enum class KeyType : std::uint8_t { Switch, Count, Amount, Size, Text };

struct FlagKey {
  std::string_view table;  ///< Empty at the top.
  std::string_view name;
  KeyType type;
};

/// A table is named after the command that it is for, but for this one.
constexpr std::string_view kLimitsTable = "limits";

constexpr auto kFlagKeys = std::to_array<FlagKey>({
    {"", "force-exclude", KeyType::Switch},
    {"", "max-findings", KeyType::Count},
    {"", "format-version", KeyType::Count},
    {"", "level", KeyType::Count},
    {kLimitsTable, "max-source-size", KeyType::Size},
    {kLimitsTable, "max-world-size", KeyType::Size},
    {kLimitsTable, "max-depth", KeyType::Count},
    {kLimitsTable, "max-terrain-side", KeyType::Count},
    {kLimitsTable, "max-entities", KeyType::Count},
    {"check", "format", KeyType::Text},
    {"diff", "tolerance", KeyType::Amount},
    {"diff", "angle-tolerance", KeyType::Amount},
    {"export", "primitives", KeyType::Text},
    {"preview", "size", KeyType::Text},
});

/// The keys of a table that stand for flags; at the top, also the tables that hold others.
std::vector<std::string_view> flagKeysIn(std::string_view table) {
  std::vector<std::string_view> names;
  for (const FlagKey& key : kFlagKeys) {
    const std::string_view name = key.table == table ? key.name : table.empty() ? key.table : "";
    if (!name.empty() && std::ranges::count(names, name) == 0) {
      names.push_back(name);
    }
  }
  return names;
}

std::string parseName(const std::string& text) {
  if (!js::isName(text)) {
    throw Failure(fmt::format("{} is not a JavaScript name", quote(text)));
  }
  return text;
}

class ConfigReader {
 public:
  ConfigReader(std::shared_ptr<FileSystem> files, const fs::path& file)
      : files_(std::move(files)),
        folder_(file.parent_path()),
        shownName_(files_->realPath(file).lexically_proximate(files_->realPath("."))) {
    config_.file = file;
  }

  Config read() && {
    const toml::table top = parse();
    std::vector<std::string_view> known = flagKeysIn("");
    std::ranges::copy(words("target", "strict", "exclude", "levels", "override", "map", "budget",
                            "embed", "embed-also", "globals", "baseline"),
                      std::back_inserter(known));
    refuseUnknownKeys(top, known);
    readFlagDefaults(top);
    config_.policy = readPolicy(top);
    config_.excluded = readGlobs(top, "exclude");
    if (const auto* overrides = find<toml::array>(top, "override", "written [[override]]")) {
      for (const toml::node& node : *overrides) {
        readOverride(as<toml::table>(node, "override", "written [[override]]"));
      }
    }
    if (const auto* map = find<toml::table>(top, "map", "a table of URLs and folders")) {
      for (const auto& [url, folder] : *map) {
        config_.mappings.push_back(readMapping(url, folder));
      }
    }
    if (const auto* budget = find<toml::table>(top, "budget", "a table")) {
      readBudget(*budget);
    }
    if (const auto* embed = find<toml::value<bool>>(top, "embed", "true or false")) {
      config_.embed = embed->get();
    }
    forEachText(top, "embed-also", R"(a list of patterns, such as ["models/*.glb"])",
                [&](const std::string& pattern) {
                  config_.embedAlso.emplace_back(pattern.substr(pattern.starts_with('/') ? 1 : 0),
                                                 folder_);
                });
    forEachText(top, "globals", R"(a list of names, such as ["playerName"])",
                [&](const std::string& name) { config_.scriptGlobals.push_back(parseName(name)); });
    if (const toml::node* baseline = top.get("baseline")) {
      config_.baseline = readBaseline(*baseline);
    }
    return std::move(config_);
  }

 private:
  std::string placeOf(const toml::source_region& where) const {
    return fmt::format("{}:{}:{}", shownName_.string(), where.begin.line, where.begin.column);
  }

  [[noreturn]] void refuse(const toml::source_region& where, std::string_view why) const {
    throw Failure(fmt::format("{}: {}", placeOf(where), why));
  }

  /// Gives a place to the refusal of code that flags share.
  template <class Action>
  auto at(const toml::source_region& where, Action action) const {
    try {
      return action();
    } catch (const Failure& refusal) {
      refuse(where, refusal.what());
    }
  }

  toml::table parse() const {
    try {
      return toml::parse(readSettingsFile(*files_, shownName_));
    } catch (const toml::parse_error& error) {
      refuse(error.source(), error.description());
    }
  }

  template <class Node>
  const Node& as(const toml::node& node, std::string_view key, std::string_view expected) const {
    const Node* typed = node.as<Node>();
    if (!typed) {
      refuse(node.source(), fmt::format("{} must be {}", quote(key), expected));
    }
    return *typed;
  }

  template <class Node>
  const Node* find(const toml::table& table, std::string_view key,
                   std::string_view expected) const {
    const toml::node* node = table.get(key);
    return node ? &as<Node>(*node, key, expected) : nullptr;
  }

  const std::string& textOf(const toml::node& node, std::string_view key,
                            std::string_view expected) const {
    return as<toml::value<std::string>>(node, key, expected).get();
  }

  template <Vocabulary Word>
  Word wordOf(const toml::node& node, std::string_view key) const {
    constexpr auto kWords = wordsOf(Word{});
    const std::string& text = textOf(node, key, listWords(kWords) + ", in quotes");
    const std::optional<Word> word = meaningOf<Word>(text);
    if (!word) {
      refuse(node.source(), fmt::format("{} is not a value of {}; {}", quote(text), quote(key),
                                        vocabularyHelp(text, kWords)));
    }
    return *word;
  }

  void refuseUnknownKeys(const toml::table& table, std::span<const std::string_view> known) const {
    for (const auto& [key, node] : table) {
      if (std::ranges::count(known, key.str()) == 0) {
        refuse(key.source(),
               fmt::format("unknown key {}; {}", quote(key.str()),
                           codeNamed(key.str()) ? "the level of a code goes in 'levels'"
                                                : vocabularyHelp(key.str(), known)));
      }
    }
  }

  Policy readPolicy(const toml::table& table) const {
    Policy policy;
    if (const toml::node* target = table.get("target")) {
      policy.setTarget(wordOf<Player>(*target, "target"));
    }
    if (const auto* strict = find<toml::value<bool>>(table, "strict", "true or false")) {
      policy.makeStrict(strict->get());
    }
    if (const auto* levels = find<toml::table>(table, "levels", "a table of codes and levels")) {
      for (const auto& [key, node] : *levels) {
        const std::string_view code = key.str();
        if (code != kAllWarnings && !codeNamed(code)) {
          refuse(key.source(), describeUnknownCode(code));
        }
        const auto level = wordOf<Level>(node, code);
        at(key.source(), [&] { policy.setLevel(code, level); });
      }
    }
    return policy;
  }

  template <class Take>
  void forEachText(const toml::table& table, std::string_view key, std::string_view expected,
                   Take take) const {
    if (const auto* texts = find<toml::array>(table, key, expected)) {
      for (const toml::node& node : *texts) {
        const std::string& text = textOf(node, key, expected);
        at(node.source(), [&] { take(text); });
      }
    }
  }

  std::vector<Glob> readGlobs(const toml::table& table, std::string_view key) const {
    std::vector<Glob> globs;
    forEachText(table, key, R"(a list of patterns, such as ["drafts/**"])",
                [&](const std::string& pattern) { globs.emplace_back(pattern); });
    return globs;
  }

  void readOverride(const toml::table& table) {
    refuseUnknownKeys(table, words("paths", "target", "strict", "levels"));
    std::vector<Glob> globs = readGlobs(table, "paths");
    if (globs.empty()) {
      refuse(table.source(), "an override needs 'paths'");
    }
    config_.policy.overlay(readPolicy(table), [files = files_, folder = folder_,
                                               globs = std::move(globs)](const fs::path& file) {
      return anyCovers(globs, folder, files->realFolderOf(file) / file.filename());
    });
  }

  UrlMapping readMapping(const toml::key& url, const toml::node& node) const {
    if (!isAbsoluteUrl(url.str())) {
      refuse(url.source(),
             fmt::format(R"({} is not a URL such as "https://host/path")", quote(url.str())));
    }
    const std::string& written = textOf(node, url.str(), "a folder, in quotes");
    const fs::path& folder = files_->realPath(folder_ / written);
    if (const fs::path relative = folder.lexically_relative(folder_);
        !relative.empty() && *relative.begin() == "..") {
      refuse(node.source(),
             fmt::format("{} leaves the root, which only --map may do", quote(written)));
    }
    if (files_->status(folder).type != FileType::Folder) {
      refuse(node.source(), fmt::format("{} is not a folder", quote(written)));
    }
    return {std::string(url.str()), folder, UrlMapping::Bounds::Root};
  }

  fs::path readBaseline(const toml::node& node) const {
    const std::string& written = textOf(node, "baseline", "the name of a file, in quotes");
    const fs::path file = (folder_ / written).lexically_normal();
    const FileState state = files_->lookUp(file, folder_).state;
    if (state == FileState::OutsideRoot || state == FileState::InsideGit) {
      refuse(node.source(),
             fmt::format("{} leaves the root, which only --baseline may do", quote(written)));
    }
    if (state == FileState::NotRegular) {
      refuse(node.source(), fmt::format("{} is not a regular file", quote(written)));
    }
    return "." / file.lexically_proximate(files_->realPath("."));
  }

  void readFlagDefaults(const toml::table& top) {
    for (const FlagKey& key : kFlagKeys) {
      const toml::table* table =
          key.table.empty() ? &top : find<toml::table>(top, key.table, "a table");
      if (table && table != &top) {
        refuseUnknownKeys(*table, flagKeysIn(key.table));
      }
      const toml::node* node = table ? table->get(key.name) : nullptr;
      if (node && (key.type != KeyType::Switch ||
                   as<toml::value<bool>>(*node, key.name, "true or false").get())) {
        config_.flagDefaults.push_back({key.table == kLimitsTable ? "" : key.table,
                                        fmt::format("--{}", key.name), argumentOf(*node, key),
                                        placeOf(node->source())});
      }
    }
  }

  /// The flag itself judges the range.
  std::optional<std::string> argumentOf(const toml::node& node, const FlagKey& key) const {
    switch (key.type) {
      case KeyType::Switch: return std::nullopt;
      case KeyType::Text: return textOf(node, key.name, "in quotes");
      case KeyType::Count:
      case KeyType::Size:
        return std::to_string(amountOf(node, key.name, key.type == KeyType::Size));
      case KeyType::Amount: break;
    }
    return node.is_integer()
               ? std::to_string(node.as_integer()->get())
               : fmt::format("{}", as<toml::value<double>>(node, key.name, "a number").get());
  }

  void readBudget(const toml::table& table) {
    refuseUnknownKeys(table, kFieldNames<Budget>);
    forEachField(config_.budget, [&](std::string_view key, std::optional<std::uint64_t>& most) {
      if (const toml::node* node = table.get(key)) {
        most = amountOf(*node, key, &most == &config_.budget.bytes);
      }
    });
  }

  std::uint64_t amountOf(const toml::node& node, std::string_view key, bool isSize) const {
    if (const auto* size = node.as_string(); size && isSize) {
      return at(node.source(), [&] { return parseByteSize(size->get()); });
    }
    const std::int64_t count =
        as<toml::value<std::int64_t>>(node, key,
                                      isSize ? R"(a size, such as "2MB")" : "a whole number")
            .get();
    return at(node.source(), [&] { return parseCount(std::to_string(count)); });
  }

  std::shared_ptr<FileSystem> files_;
  fs::path folder_;
  fs::path shownName_;
  Config config_;
};

}  // namespace

Config Config::read(std::shared_ptr<FileSystem> files, const fs::path& file) {
  return ConfigReader(std::move(files), file).read();
}

bool Config::excludes(const fs::path& path) const {
  return anyCovers(excluded, file.parent_path(), path);
}

CompileOptions Config::beneath(CompileOptions flags) const {
  Policy both = policy;
  both.overlay(flags.policy);
  flags.policy = std::move(both);
  // Of two mappings of one URL, the later wins.
  flags.mappings.insert(flags.mappings.begin(), mappings.begin(), mappings.end());
  for (const auto part : {&Budget::bytes, &Budget::entities, &Budget::triangles}) {
    flags.budget.*part = flags.budget.*part ? flags.budget.*part : budget.*part;
  }
  flags.embed = flags.embed || embed;
  flags.embedAlso.insert(flags.embedAlso.end(), embedAlso.begin(), embedAlso.end());
  flags.scriptGlobals = scriptGlobals;
  return flags;
}

}  // namespace worldc
