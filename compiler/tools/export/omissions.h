#pragma once

#include <map>
#include <string>
#include <vector>

namespace worldc {

/// What could not be shown as authored. Each sentence is said once, with a count if it repeats.
class Omissions {
 public:
  void note(std::string sentence) { ++counts_[std::move(sentence)]; }
  template <class Sentences>
  void noteAll(const Sentences& sentences) {
    for (const std::string& sentence : sentences) {
      note(sentence);
    }
  }

  std::vector<std::string> sentences() const {
    std::vector<std::string> all;
    all.reserve(counts_.size());
    for (const auto& [sentence, count] : counts_) {
      all.push_back(count == 1 ? sentence : sentence + " (" + std::to_string(count) + " times)");
    }
    return all;
  }

 private:
  std::map<std::string, std::size_t> counts_;
};

}  // namespace worldc
