#include "worldc/compiler/report/baseline.h"

#include <algorithm>
#include <numeric>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "worldc/compiler/project/settings_file.h"
#include "worldc/compiler/tools/json_writer.h"
#include "worldc/format/support/failure.h"
#include "worldc/format/support/text.h"

namespace worldc {
namespace {

constexpr const char* kBaselineVersionKey = "worldc-baseline";
constexpr int kBaselineVersion = 1;

std::uint64_t totalOf(const std::map<std::string, std::uint64_t>& counts) {
  return std::accumulate(counts.begin(), counts.end(), std::uint64_t{0},
                         [](std::uint64_t sum, const auto& one) { return sum + one.second; });
}

/// The message without what it quotes, be that in `'` or in `<>`.
std::string sentenceOf(std::string_view message) {
  std::string sentence;
  char closer = 0;
  for (const char c : message) {
    if (closer == 0) {
      sentence += c;
      closer = c == '<' ? '>' : c == '\'' ? c : '\0';
    } else if (c == closer) {
      closer = 0;
    }
  }
  return sentence;
}

/// Whether a finding may be a recorded one in other words. The same sentence about another name is
/// a new fault, and a world that is over its budget by another amount may have grown.
bool mayBeReworded(const Diagnostic& finding,
                   const std::map<std::string, std::uint64_t>& recorded) {
  const std::string sentence = sentenceOf(printable(finding.message));
  return finding.code != Code::OverBudget && std::ranges::none_of(recorded, [&](const auto& old) {
           return finding.count == 1 && sentenceOf(old.first) == sentence;
         });
}

/// Release 0.1.0 lost its place among the unclosed tags of an HTML page, so the elements that its
/// baselines name there may be the wrong ones. In malformed XML, any element is only a guess.
FindingIdentity comparablePartOf(FindingIdentity identity) {
  const std::string name = lowerCase(identity.file);
  if (name.ends_with(".html") || name.ends_with(".htm") ||
      identity.code == infoOf(Code::MalformedXml).name) {
    identity.within.clear();
  }
  return identity;
}

/// Takes all of `wanted` out of `left`, or nothing.
bool spend(std::uint64_t& left, std::uint64_t wanted) {
  const bool enough = left >= wanted;
  left -= enough ? wanted : 0;
  return enough;
}

}  // namespace

Baseline::Baseline(FileSystem& files, std::filesystem::path file)
    : files_(files),
      file_(std::move(file)),
      folder_(files_.realFolderOf(file_)),
      exists_(files_.status(file_).type != FileType::Missing) {
  if (exists_) {
    read();
  }
}

void Baseline::read() {
  const std::string text = readSettingsFile(files_, file_);
  if (text.find("\n<<<<<<< ") != std::string::npos) {
    throw Failure(fmt::format("the baseline '{}' has a merge conflict", file_.string()));
  }
  try {
    const auto json = nlohmann::json::parse(text);
    if (const int version = json.at(kBaselineVersionKey); version != kBaselineVersion) {
      throw Failure(
          fmt::format("the baseline '{}' is of format {}, and this worldc reads format {}",
                      file_.string(), version, kBaselineVersion));
    }
    for (const nlohmann::json& item : json.at("findings")) {
      const FindingIdentity identity{item.at("file"), item.at("code"), item.at("within"),
                                     item.at("text")};
      recorded_[identity][item.at("message")] += item.at("count").get<std::uint32_t>();
    }
  } catch (const nlohmann::json::exception& error) {
    const std::string_view why = error.what();
    throw Failure(fmt::format("'{}' is not a baseline: {}", file_.string(),
                              why.substr(why.find(' ') + 1)));  // Without the library's own code.
  }
}

void Baseline::write() const {
  StringSink sink;
  JsonWriter json(sink);
  json.beginObject();
  json.key(kBaselineVersionKey).number(kBaselineVersion);
  json.key("findings").beginArray();
  for (const auto& [identity, counts] : recorded_) {
    for (const auto& [message, count] : counts) {
      json.beginObject(JsonWriter::Layout::Inline);
      json.key("file").string(identity.file);
      json.key("code").string(identity.code);
      json.key("within").string(identity.within);
      json.key("text").string(identity.text);
      json.key("count").number(count);
      json.key("message").string(message);
      json.end();
    }
  }
  json.end();
  json.end();
  updateFile(file_, sink.text);
  files_.invalidate(file_);
}

const std::string& Baseline::recordedName(const std::string& file) {
  const auto [known, added] = names_.try_emplace(file);
  if (added) {
    const std::filesystem::path path = file;
    known->second = printable(
        (files_.realFolderOf(path) / path.filename()).lexically_relative(folder_).native());
  }
  return known->second;
}

std::set<std::string> Baseline::recordedNames(std::span<const std::string> files) {
  std::set<std::string> names;
  for (const std::string& file : files) {
    names.insert(recordedName(file));
  }
  return names;
}

void Baseline::record(std::span<const Diagnostic> diagnostics,
                      std::span<const std::string> checkedFiles) {
  const std::set<std::string> checked = recordedNames(checkedFiles);
  std::map<FindingIdentity, Counts> found;
  for (const Diagnostic& diagnostic : diagnostics) {
    found[identityOf(diagnostic, recordedName(diagnostic.location.file))]
         [printable(diagnostic.message)] += diagnostic.count;
  }
  std::erase_if(recorded_, [&](const auto& entry) {
    return checked.contains(entry.first.file) ||
           files_.status(folder_ / entry.first.file).type == FileType::Missing;
  });
  found.merge(recorded_);
  recorded_ = std::move(found);
  write();
}

Baseline::FilterResult Baseline::removeKnown(std::vector<Diagnostic>& diagnostics,
                                             std::span<const std::string> checkedFiles) {
  std::map<FindingIdentity, Counts> left;
  for (const auto& [identity, counts] : recorded_) {
    for (const auto& [message, count] : counts) {
      left[comparablePartOf(identity)][message] += count;
    }
  }
  const auto identify = [&](const Diagnostic& diagnostic) {
    return comparablePartOf(identityOf(diagnostic, recordedName(diagnostic.location.file)));
  };
  // Unchanged messages go first, so that of several findings of one identity the new one is shown.
  FilterResult result{std::erase_if(diagnostics, [&](const Diagnostic& one) {
    return spend(left[identify(one)][printable(one.message)], one.count);
  })};
  std::map<FindingIdentity, std::uint64_t> totals;
  for (const auto& [identity, counts] : left) {
    totals[identity] = totalOf(counts);
  }
  result.known += std::erase_if(diagnostics, [&](const Diagnostic& one) {
    const FindingIdentity identity = identify(one);
    Counts& unmatched = left[identity];
    std::erase_if(unmatched, [](const auto& old) { return old.second == 0; });
    return mayBeReworded(one, unmatched) && spend(totals[identity], one.count);
  });

  for (const Diagnostic& grown : diagnostics) {
    totals.erase(identify(grown));
  }
  const std::set<std::string> checked = recordedNames(checkedFiles);
  for (const auto& [identity, total] : totals) {
    result.gone += checked.contains(identity.file) ? total : 0;
  }
  return result;
}

}  // namespace worldc
