#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <utility>

namespace worldc {

/// The content of a file, wherever it is stored. A NUL follows it.
using Bytes = std::shared_ptr<const std::string_view>;

inline Bytes shareBytes(std::string text) {
  const auto owner =
      std::make_shared<std::pair<std::string, std::string_view>>(std::move(text), "");
  owner->second = owner->first;
  return {owner, &owner->second};
}

}  // namespace worldc
