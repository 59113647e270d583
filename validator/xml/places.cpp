#include "worldc/validator/xml/places.h"

#include <algorithm>
#include <charconv>
#include <functional>

#include "worldc/format/support/text.h"
#include "worldc/validator/xml/markup.h"

namespace worldc::xml {
namespace {

std::optional<RawAttribute> rawFormOf(const Source& source, const Element& element,
                                      const Attribute& attribute) {
  const std::vector<RawAttribute> all = rawAttributes(startTagOf(source, element).text);
  auto found = std::ranges::find(all, attribute.name, &RawAttribute::name);
  if (found == all.end()) {
    // HTML ignores case, and any prefix may stand for a namespace.
    const std::string_view local = attribute.name.substr(attribute.name.find_last_of(":}_") + 1);
    found = std::ranges::find_if(all, [&](const RawAttribute& raw) {
      return equalIgnoringCase(raw.name, attribute.name) ||
             (raw.name.find(':') != std::string_view::npos && withoutPrefix(raw.name) == local);
    });
  }
  return found == all.end() ? std::nullopt : std::optional(*found);
}

/// The bytes of UTF-8 that a reference such as `&#233;` stands for.
std::size_t decodedSize(std::string_view reference) {
  const bool hexadecimal = reference.starts_with("&#x");
  const std::string_view digits = reference.substr(hexadecimal ? 3 : 2);
  std::uint32_t code = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), code, hexadecimal ? 16 : 10);
  return 1U + (code >= 0x80 ? 1 : 0) + (code >= 0x800 ? 1 : 0) + (code >= 0x10000 ? 1 : 0);
}

/// A piece of raw text, and how many bytes of the value it gives.
struct RawStep {
  std::size_t raw;
  std::size_t decoded;
};

RawStep nextStep(std::string_view raw, const Element& element) {
  for (const std::string_view silent : {"<![CDATA[", "]]>"}) {
    if (raw.starts_with(silent)) {
      return {silent.size(), 0};
    }
  }
  if (raw.starts_with("<!--")) {
    return {findMarkup(raw)->text.size(), element.numberList ? 1U : 0U};
  }
  constexpr std::size_t kLongestReference = 12;
  if (const std::size_t end = raw.starts_with('&') ? raw.substr(0, kLongestReference).find(';') : 0;
      end > 1 && end != std::string_view::npos) {
    return {end + 1, decodedSize(raw.substr(0, end + 1))};
  }
  return {raw.starts_with("\r\n") ? 2U : 1U, 1};
}

/// Skips the raw text that gives the first `count` bytes of a value.
std::string_view skipDecoded(std::string_view raw, std::size_t count, const Element& element) {
  for (std::size_t done = 0; done < count && !raw.empty();) {
    const RawStep step = nextStep(raw, element);
    raw.remove_prefix(step.raw);
    done += step.decoded;
  }
  return raw;
}

std::string_view skipSilent(std::string_view raw, const Element& element) {
  while (!raw.empty() && nextStep(raw, element).decoded == 0) {
    raw.remove_prefix(nextStep(raw, element).raw);
  }
  return raw;
}

/// Where the `size` bytes of a value are written that come `skipped` bytes after `raw` starts.
Place placeOfDecoded(const Source& source, std::string_view raw, std::size_t skipped,
                     std::size_t size, const Element& element) {
  const std::string_view start = skipSilent(skipDecoded(raw, skipped, element), element);
  return placeWithin(source, {start.data(), skipDecoded(start, size, element).data()});
}

bool liesIn(std::string_view text, std::string_view part) {
  return std::less_equal()(text.data(), part.data()) &&
         std::less()(part.data(), text.data() + text.size());
}

}  // namespace

Place placeOf(const Source& source, const Element& element) {
  return placeWithin(source, tagName(std::string_view(source.text).substr(element.offset)));
}

Markup startTagOf(const Source& source, const Element& element) {
  return *findMarkup(std::string_view(source.text).substr(element.offset));
}

Place extentOf(const Source& source, const Element& element) {
  return placeWithin(source, leadingElement(std::string_view(source.text).substr(element.offset)));
}

std::string_view prefixOf(const Source& source, const Element& element) {
  const std::string_view written = placeOf(source, element).text();
  return written.substr(0, written.find(':') + 1);
}

Place placeOf(const Source& source, const Element& element, const Attribute& attribute) {
  const auto raw = rawFormOf(source, element, attribute);
  return raw ? placeWithin(source, raw->name) : placeOf(source, element);
}

Place placeOf(const Source& source, const Value& value, std::string_view part) {
  if (liesIn(source.text, part)) {
    return placeWithin(source, part);
  }
  const Element& element = value.element();
  std::string_view raw = after(source.text, startTagOf(source, element).text);
  if (value.attribute()) {
    const auto attribute = rawFormOf(source, element, *value.attribute());
    if (!attribute) {
      return placeOf(source, element);
    }
    raw = attribute->value;
  }
  return placeOfDecoded(source, raw, offsetIn(value.text(), part), part.size(), element);
}

std::vector<Place> placesOf(const Source& source, const Value& value,
                            std::span<const std::string_view> parts) {
  std::vector<Place> places;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (i == 0 || liesIn(source.text, parts[i])) {
      places.push_back(placeOf(source, value, parts[i]));
    } else {
      places.push_back(
          placeOfDecoded(source, std::string_view(source.text).substr(places.back().offset),
                         offsetIn(parts[i - 1], parts[i]), parts[i].size(), value.element()));
    }
  }
  return places;
}

Place placeOf(const Source& source, const Value& value) {
  if (const std::string_view part = trim(value.text()); !part.empty()) {
    return placeOf(source, value, part);
  }
  return value.attribute() ? placeOf(source, value.element(), *value.attribute())
                           : placeOf(source, value.element());
}

std::vector<Place> placesOfStrayText(const Source& source, const Element& element) {
  std::vector<Place> places;
  std::string_view rest = after(source.text, startTagOf(source, element).text);
  for (std::size_t depth = 1; depth > 0;) {
    const auto markup = findMarkup(rest);
    if (!markup) {
      break;
    }
    const std::string_view text = trim(rest.substr(0, offsetIn(rest, markup->text)));
    if (depth == 1 && (!text.empty() || markup->text.starts_with("<![CDATA["))) {
      places.push_back(placeWithin(source, text.empty() ? markup->text : text));
    }
    depth += markup->kind == MarkupKind::StartTag ? 1 : 0;
    depth -= markup->kind == MarkupKind::EndTag ? 1 : 0;
    rest = after(rest, markup->text);
  }
  return places;
}

}  // namespace worldc::xml
