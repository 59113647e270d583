#include "worldc/validator/veml/value_reader.h"

#include <algorithm>
#include <type_traits>

#include <fmt/core.h>

#include "worldc/format/support/numbers.h"
#include "worldc/validator/decimal.h"
#include "worldc/validator/syntax/places.h"
#include "worldc/validator/veml/color.h"

namespace worldc::veml {
namespace {

/// `'x'` for an attribute, `<title>` for an element.
std::string holderOf(const syntax::Value& value) {
  return fmt::format(fmt::runtime(value.attribute() ? "'{}'" : "<{}>"), value.name());
}

std::string helpWithNumber(std::string_view text) {
  std::string pointed(text);
  std::ranges::replace(pointed, ',', '.');
  if (pointed != text && parseNumber<double>(pointed)) {
    return "use a decimal point, and no thousands separators";
  }
  return "expected a number below 1e308 and with no unit, such as 12, -0.5 or 1e-3";
}

std::string helpWithColor(std::string_view text) {
  if (text.size() == 4 && parseColor(fmt::format("{}{}", text, text.substr(1)))) {
    return fmt::format("write all six digits: #{0}{0}{1}{1}{2}{2}", text[1], text[2], text[3]);
  }
  const std::string forms =
      fmt::format("expected #rrggbb, #rrggbbaa, color(r g b a), {}", listWords(kColorNames));
  const std::string guess = didYouMean(text, kColorNames);
  return guess.empty() ? forms : fmt::format("{} ({})", guess, forms);
}

/// WebVerse takes any 6 or 8 characters for hex digits, if it parses the text at all.
bool throwsInWebverse(std::string_view color) {
  const std::size_t digits = color.size() - (color.starts_with('#') ? 1 : 0);
  return digits == 6 || digits == 8;
}

/// Rewrites a URL as it is written, unless a comment or a CDATA section lies in it.
std::vector<Replacement> urlFix(const Source& source, const syntax::Value& value) {
  const Place place = syntax::placeOf(source, value, value.text());
  std::string url(trim(place.text()));
  std::ranges::replace(url, '\\', '/');
  if (url.starts_with('/') && !isAbsoluteUrl(url)) {
    url.replace(0, 1, isAbsoluteUrl(url.substr(1)) || url == "/" ? "./" : "");
  }
  if (url.find_first_of("<>") != std::string::npos || url == place.text()) {
    return {};
  }
  return {{place, url}};
}

}  // namespace

Finding ValueReader::findingAt(Code code, const syntax::Value& value, std::string message,
                               std::string help) const {
  return {.code = code,
          .place = syntax::placeOf(source_, value),
          .message = std::move(message),
          .help = std::move(help),
          // A player of this version passes over it, so it cannot be fatal.
          .reach = isUnexpected(value) ? Reach::Unused : Reach::Used};
}

void ValueReader::report(Code code, const syntax::Value& value, std::string message,
                         std::string help) const {
  report(findingAt(code, value, std::move(message), std::move(help)));
}

void ValueReader::report(Code code, const syntax::Element& element, std::string message,
                         std::string help) const {
  report({code, syntax::placeOf(source_, element), std::move(message), std::move(help)});
}

void ValueReader::reportPart(Code code, const syntax::Value& value, std::string_view part,
                             std::string message, std::string help) const {
  report({code, syntax::placeOf(source_, value, part), std::move(message), std::move(help)});
}

bool ValueReader::read(const syntax::Value& value, std::string& text) {
  // White space around an element's text is layout; in an attribute it was typed on purpose.
  text = value.attribute() ? value.text() : trim(value.text());
  claim(value);
  return true;
}

template <class Number>
bool ValueReader::readNumber(const syntax::Value& value, Number& number) {
  std::optional<Number> parsed;
  if constexpr (std::is_integral_v<Number>) {
    parsed = parseNumber<Number>(value.text());
  } else {
    parsed = parseDecimal<Number>(value.text());
  }
  if (parsed) {
    number = *parsed;
    claim(value);
    return true;
  }
  const std::string_view text = trim(value.text());
  if constexpr (std::is_integral_v<Number>) {
    report(Code::BadNumber, value,
           fmt::format("{} must be a 32-bit integer, not {}", holderOf(value), quote(text)));
  } else {
    report(Code::BadNumber, value,
           fmt::format("{} must be a number, not {}", holderOf(value), quote(text)),
           parseNumber<double>(text) ? "it is too large for a 32-bit float" : helpWithNumber(text));
  }
  return false;
}

bool ValueReader::read(const syntax::Value& value, double& number) {
  return readNumber(value, number);
}
bool ValueReader::read(const syntax::Value& value, float& number) {
  return readNumber(value, number);
}
bool ValueReader::read(const syntax::Value& value, std::int32_t& number) {
  return readNumber(value, number);
}

bool ValueReader::read(const syntax::Value& value, bool& flag) {
  constexpr auto kBooleans = words("true", "false", "1", "0");
  const std::string_view text = trim(value.text());
  if (std::ranges::count(kBooleans, text) == 0) {
    Finding finding =
        findingAt(Code::BadBoolean, value,
                  fmt::format("{} must be a boolean, not {}", holderOf(value), quote(text)),
                  vocabularyHelp(text, kBooleans));
    if (const std::string lower = lowerCase(finding.place.text());
        std::ranges::count(kBooleans, lower) != 0) {
      finding.fix = {{finding.place, lower}};
    }
    report(std::move(finding));
    return false;
  }
  flag = text == "true" || text == "1";
  claim(value);
  return true;
}

bool ValueReader::read(const syntax::Value& value, Color& color, Player parser) {
  const std::string_view text = trim(value.text());
  const std::optional<Color> parsed = parseColor(text);
  if (!parsed) {
    const bool fatal = parser == Player::Webverse && throwsInWebverse(text);
    report(findingAt(Code::BadColor, value,
                     fmt::format("{} is not a colour{}", quote(text),
                                 fatal ? ", and WebVerse fails on it" : ""),
                     helpWithColor(text))
               .breaking(fatal ? Player::Webverse : Player::None));
    return false;
  }
  color = *parsed;
  claim(value);
  return true;
}

bool ValueReader::read(const syntax::Value& value, std::optional<Color>& color, Player parser) {
  if (!value.attribute() && trim(value.text()).empty()) {
    claim(value);
    return true;
  }
  Color written{};
  const bool readable = read(value, written, parser);
  if (readable) {
    color = written;
  }
  return readable;
}

bool ValueReader::read(const syntax::Value& value, Vec3& point) {
  const std::vector<std::string_view> parts = split(value.text(), ',');
  if (parts.size() != 3 || !std::ranges::all_of(parts, [](std::string_view part) {
        return parseNumber<double>(part).has_value();
      })) {
    report(
        Code::BadNumber, value,
        fmt::format("{} must be three numbers, not {}", holderOf(value), quote(trim(value.text()))),
        "write x,y,z");
    return false;
  }
  point = {*parseNumber<double>(parts[0]), *parseNumber<double>(parts[1]),
           *parseNumber<double>(parts[2])};
  claim(value);
  return true;
}

std::string ValueReader::mendUrl(const syntax::Value& value) const {
  const std::string_view written = trim(value.text());
  std::string url(written);
  if (written != value.text()) {
    report(findingAt(Code::UrlWhitespace, value,
                     fmt::format("the URL {} has whitespace around it", quote(url)),
                     "remove it: WebVerse does not trim it, and cannot find the file")
               .breaking(Player::Webverse)
               .fixedBy(urlFix(source_, value)));
  }
  if (url.find('\\') != std::string::npos) {
    std::ranges::replace(url, '\\', '/');
    report(findingAt(Code::UrlBackslash, value,
                     fmt::format("the URL {} has a backslash", quote(written)),
                     fmt::format("write {}", quote(url)))
               .fixedBy(urlFix(source_, value)));
  }
  if (url.starts_with('/') && !isAbsoluteUrl(url)) {
    url.insert(0, ".");
    report(
        findingAt(Code::UrlLeadingSlash, value,
                  fmt::format("{} starts with '/', but in VEML it is still relative to this file",
                              quote(written)),
                  fmt::format("write {}", quote(normalizeUrl(url))))
            .fixedBy(urlFix(source_, value)));
  }
  return url;
}

bool ValueReader::read(const syntax::Value& value, Url& url) {
  claim(value);
  if (trim(value.text()).empty()) {
    return true;
  }
  std::string written = mendUrl(value);
  auto known = resourceIndexes_.find(written);
  if (known == resourceIndexes_.end()) {
    const auto [normal, added] =
        resourceIndexes_.try_emplace(normalizeUrl(written), resources_.size());
    if (added) {
      resources_.push_back({normal->first, syntax::placeOf(source_, value), 0});
    }
    known = resourceIndexes_.try_emplace(std::move(written), normal->second).first;
  }
  ResourceUse& use = resources_[known->second];
  ++use.count;
  url.text = use.url;
  return true;
}

void ValueReader::addResources(std::vector<ResourceUse> uses) {
  for (ResourceUse& use : uses) {
    if (const auto [known, added] = resourceIndexes_.try_emplace(use.url, resources_.size());
        added) {
      resources_.push_back(std::move(use));
    } else {
      resources_[known->second].count += use.count;
    }
  }
}

void ValueReader::reportUnknownWord(const syntax::Value& value,
                                    std::span<const std::string_view> known, Player breaks) const {
  const std::string_view text = trim(value.text());
  const bool quoted = text.size() > 2 && text.starts_with('"') && text.ends_with('"');
  report(findingAt(Code::UnknownWord, value,
                   fmt::format("{} is not a valid value for {}{}", quote(text), holderOf(value),
                               breaks == Player::Webverse ? ", and WebVerse fails on it" : ""),
                   quoted ? "remove the double quotes; expected " + listWords(known)
                          : vocabularyHelp(text, known))
             .breaking(breaks));
}

void ValueReader::requireText(const std::optional<syntax::Value>& value) const {
  if (value && trim(value->text()).empty()) {
    report(Code::EmptyValue, *value, fmt::format("{} is empty", holderOf(*value)));
  }
}

void ValueReader::requireFraction(const std::optional<syntax::Value>& value, double number,
                                  std::string_view help) const {
  if (value && (number < 0 || number > 1)) {
    report(Code::OutOfRange, *value,
           fmt::format("{} is {}, outside 0 to 1", holderOf(*value), trim(value->text())),
           std::string(help));
  }
}

}  // namespace worldc::veml
