#include "worldc/validator/xml3d/value_elements.h"

#include <fmt/core.h>

#include "worldc/validator/xml3d/number_list.h"

namespace worldc::xml3d {
namespace {

/// One word sets both; a second sets the latter.
template <Vocabulary Word>
void readWordPair(const ElementReader& reader, std::string_view name, Word& first, Word& latter) {
  if (const std::optional<Token> token = reader.token(name)) {
    const std::vector<Token> parts = wordsIn(*token);
    reader.word(parts.front(), first);
    reader.word(parts.back(), latter);
  }
}

void readTexture(const ElementReader& reader, OldSampling old, Values& values) {
  Texture& texture = values.frame.texture.emplace();
  readWordPair(reader, "wrap", texture.wrapS, texture.wrapT);
  readWordPair(reader, "filter", texture.minFilter, texture.magFilter);
  if (old == OldSampling::Read) {
    reader.word(reader.token("wrapS"), texture.wrapS);
    reader.word(reader.token("wrapT"), texture.wrapT);
    reader.word(reader.token("filterMin"), texture.minFilter);
    reader.word(reader.token("filterMag"), texture.magFilter);
  }
  texture.anisotropy = reader.text("anisotropy") == "max" ? 0 : reader.number("anisotropy", 1);
  for (const syntax::Element& child : reader.element().children()) {
    if (child.is("img") || child.is("video")) {
      const ElementReader media(reader.source(), child, reader.claimed(), reader.faults());
      reader.claimed().insert(child);
      values.text = media.token("src");
      if (child.is("video")) {
        texture.video = {media.flag("autoplay"), media.flag("loop"), media.flag("muted")};
      }
      return;
    }
  }
}

void readNumbers(const ElementReader& reader, Values& values) {
  const Token content = reader.content();
  NumberList list = scanNumberList(content.text, values.type);
  values.frame.values = std::move(list.values);
  values.damaged = list.dropsNumbers;
  values.text = content;
  if (list.oddWords > 0) {
    const std::string_view kind = values.type == FieldType::Bool           ? "a boolean"
                                  : scalarOf(values.type) == Scalar::Int32 ? "a 32-bit integer"
                                                                           : "a finite number";
    reader.faults().push_back(
        content.with(list.firstOddWord)
            .finding(Code::OddNumber, fmt::format("{} is not {}", quote(list.firstOddWord), kind),
                     list.dropsNumbers
                         ? "like xml3d.js, worldc drops it, which shifts all the numbers after it"
                         : "like xml3d.js, worldc reads as much of it as it can")
            .repeated(list.oddWords));
  }
  if (reader.element().hasCdata) {
    reader.faults().push_back(
        {Code::OddNumber, reader.place(),
         fmt::format("the CDATA section in {} is skipped, as xml3d.js skips it",
                     quote(values.name)),
         "write the numbers as plain text"});
  }
  if (auto partial = partialTupleIn(values)) {
    partial->reach = Reach::Unused;  // Until it turns out to be a mesh's data.
    reader.faults().push_back(std::move(*partial));
  }
}

}  // namespace

std::optional<Finding> partialTupleIn(const Values& values) {
  const std::size_t count = values.frame.values.size();
  const std::size_t width = widthOf(values.type);
  if (count % width == 0 || values.damaged) {
    return std::nullopt;
  }
  return Finding{
      Code::PartialTuple, values.place,
      fmt::format("the {} {} has {}, which is not a multiple of {}", wordFor(values.type),
                  quote(values.name), countOf(count, "number"), width)};
}

Values readValueElement(const ElementReader& reader, FieldType type, OldSampling old) {
  Values values{.name = reader.text("name"),
                .type = type,
                .place = reader.place(),
                .parameter = reader.flag("param")};
  values.frame.key = reader.number("key", 0);
  if (values.name.empty()) {
    reader.faults().push_back(
        {Code::IgnoredValue, values.place,
         fmt::format("<{}> has no name, so nothing can use it", wordFor(type))});
  }
  if (type == FieldType::Texture) {
    readTexture(reader, old, values);
  } else if (type == FieldType::String) {
    for (const Token& part : splitToken(reader.content(), ',')) {
      values.frame.strings.emplace_back(part.text);
    }
  } else {
    readNumbers(reader, values);
  }
  return values;
}

}  // namespace worldc::xml3d
