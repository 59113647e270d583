#include "worldc/validator/xml3d/version4_rules.h"

#include <algorithm>

#include <fmt/core.h>

#include "worldc/format/support/numbers.h"
#include "worldc/validator/syntax/places.h"
#include "worldc/validator/syntax/rewriting.h"
#include "worldc/validator/xml3d/document.h"
#include "worldc/validator/xml3d/element_reader.h"

namespace worldc::xml3d {
namespace {

using syntax::Attribute;
using Repair = std::vector<Replacement>;

bool isNamed(const Attribute& attribute, std::string_view name) {
  return equalIgnoringCase(attribute.name(), name);
}

class Version4Markup {
 public:
  explicit Version4Markup(Node& node)
      : node_(node), source_(*node.document->source), element_(*node.element) {}

  void check() {
    if (node_.tag == Tag::Shader) {
      report(node_.place(), "<shader>", "write <material>",
             syntax::renameElement(source_, element_, "material"));
    } else if (node_.tag == Tag::LightShader) {
      report(node_.place(), "<lightshader>",
             "move its content into the <light>, and give that a model");
    } else {
      for (const Attribute& attribute : element_.attributes()) {
        checkAttribute(attribute);
      }
    }
  }

 private:
  void checkAttribute(const Attribute& attribute) {
    const Tag tag = node_.tag;
    if (tag == Tag::Light && isNamed(attribute, "shader")) {
      report(attribute,
             "move the content of the <lightshader> into the light, and give it a model");
    } else if (tag == Tag::Light && isNamed(attribute, "intensity") &&
               numbersIn("intensity", "1", 1) != std::vector<std::string_view>{"1"}) {
      report(attribute, "multiply the light's <float3 name=\"intensity\"> by it");
    } else if (node_.appearance && isNamed(attribute, "shader")) {
      report(attribute, "write 'material'", renamed(attribute, "material"));
    } else if (node_.appearance && isNamed(attribute, "visible") &&
               trim(attribute.value()) != "true") {
      report(attribute, "write style=\"display: none\"", asHidden(attribute));
    } else if (tag == Tag::Material && isNamed(attribute, "script")) {
      report(attribute, "write 'model'", asModel(attribute));
    } else if (tag == Tag::Scene && isNamed(attribute, "activeView")) {
      report(attribute, "write 'view'", renamed(attribute, "view"));
    } else if (tag == Tag::View) {
      checkViewAttribute(attribute);
    } else if (element_.is("texture") && node_.document->isMarked) {
      checkTextureAttribute(attribute);
    }
  }

  void checkViewAttribute(const Attribute& attribute) {
    if (isNamed(attribute, "position") || isNamed(attribute, "orientation")) {
      report(attribute, "give the view a transform", asTransform());
    } else if (isNamed(attribute, "fieldOfView")) {
      report(attribute, "give the view a <float name=\"fovVertical\">", asField(attribute));
    } else if (isNamed(attribute, "perspective")) {
      report(attribute, "write model=\"urn:xml3d:view:projective\", with a projectionMatrix");
    }
  }

  void checkTextureAttribute(const Attribute& attribute) {
    const bool minOrMag = isNamed(attribute, "filterMin") || isNamed(attribute, "filterMag");
    if (isNamed(attribute, "wrapS") || isNamed(attribute, "wrapT")) {
      report(attribute, "write 'wrap', with one word or two",
             asPair("wrap", "wrapS", "wrapT", "clamp", "clamp"));
    } else if (isNamed(attribute, "filterMip") || (minOrMag && has("filterMip"))) {
      report(attribute, "write 'filter', as in \"linear-mipmap-linear linear\"");
    } else if (minOrMag) {
      report(attribute, "write 'filter', with two words",
             asPair("filter", "filterMin", "filterMag", "linear-mipmap-linear", "linear"));
    }
  }

  void report(const Attribute& attribute, std::string help, Repair repair = {}) {
    const Place place = syntax::placeOf(source_, element_, attribute);
    report(place, quote(place.text()), std::move(help), std::move(repair));
  }

  void report(const Place& place, std::string_view what, std::string help, Repair repair = {}) {
    if (!node_.document->isMarked) {
      help = "4.x rules apply only to a document that has 4.x markup and no 5.x markup";
      repair.clear();  // The document may well be meant for XML3D 4.
    }
    node_.faults.push_back(Finding{
        Code::IgnoredVersion4, place,
        fmt::format("{} is XML3D 4, and is ignored in this document", what), std::move(help)}
                               .fixedBy(std::move(repair)));
  }

  bool has(std::string_view name) const { return findAttribute(element_, name) != nullptr; }

  std::string_view textOf(std::string_view name, std::string_view otherwise) const {
    const Attribute* attribute = findAttribute(element_, name);
    return attribute ? trim(attribute->value()) : otherwise;
  }

  /// Empty unless the attribute, or else its default, is exactly that many numbers.
  std::vector<std::string_view> numbersIn(std::string_view name, std::string_view otherwise,
                                          std::size_t count) const {
    std::vector<std::string_view> parts = splitWords(textOf(name, otherwise));
    // CSS has no number that ends in a point.
    const auto isNumber = [](std::string_view part) {
      return parseNumber<float>(part) && !part.ends_with('.');
    };
    parts.resize(parts.size() == count && std::ranges::all_of(parts, isNumber) ? count : 0);
    return parts;
  }

  /// Through its closing quote, and with the white space before it unless the next attribute has
  /// none of its own. Its value is not empty.
  Place extentOf(const Attribute& attribute) const {
    const std::size_t name = syntax::placeOf(source_, element_, attribute).offset;
    const std::size_t end = placeWithin(source_, attribute.value()).end().offset;
    const bool isQuoted = source_.text[end] == '"' || source_.text[end] == '\'';
    const std::size_t past = end + (isQuoted ? 1 : 0);
    const std::size_t start = isLetter(source_.text[past])
                                  ? name
                                  : source_.text.find_last_not_of(" \t\r\n", name - 1) + 1;
    return {&source_, start, past - start};
  }

  /// Puts one new attribute in place of those of the old ones that are there.
  Repair replaced(std::initializer_list<std::string_view> old, std::string_view name,
                  std::string_view value) const {
    Repair repair;
    for (const Attribute& attribute : element_.attributes()) {
      if (std::ranges::any_of(old,
                              [&](auto one) { return equalIgnoringCase(one, attribute.name()); })) {
        repair.push_back(
            {extentOf(attribute), repair.empty() ? fmt::format(" {}=\"{}\"", name, value) : ""});
      }
    }
    return has(name) ? Repair() : repair;
  }

  Repair renamed(const Attribute& attribute, std::string name) const {
    return has(name) ? Repair()
                     : Repair{{syntax::placeOf(source_, element_, attribute), std::move(name)}};
  }

  Repair asHidden(const Attribute& attribute) const {
    return trim(attribute.value()) == "false" ? replaced({"visible"}, "style", "display: none")
                                              : Repair();
  }

  Repair asModel(const Attribute& attribute) const {
    constexpr std::string_view kOldPrefix = "urn:xml3d:shader:";
    Repair repair = renamed(attribute, "model");
    if (const std::string_view value = trim(attribute.value());
        !repair.empty() && value.starts_with(kOldPrefix)) {
      repair.push_back(
          {placeWithin(source_, value.substr(0, kOldPrefix.size())), "urn:xml3d:material:"});
    }
    return repair;
  }

  Repair asTransform() const {
    const std::vector<std::string_view> at = numbersIn("position", "0 0 0", 3);
    const std::vector<std::string_view> turn = numbersIn("orientation", "0 0 1 0", 4);
    if (at.empty() || turn.empty() || has("transform")) {
      return {};
    }
    std::string style = "transform:";
    if (has("position")) {
      style += fmt::format(" translate3d({}px, {}px, {}px)", at[0], at[1], at[2]);
    }
    if (has("orientation")) {
      style += fmt::format(" rotate3d({}, {}, {}, {}rad)", turn[0], turn[1], turn[2], turn[3]);
    }
    return replaced({"position", "orientation"}, "style", style);
  }

  Repair asField(const Attribute& attribute) const {
    const std::vector<std::string_view> angle = numbersIn("fieldOfView", "", 1);
    const bool isOpen = element_.endTagSize > 0;
    const bool isEmptyTag = element_.selfClosing && node_.document->markup != syntax::Markup::Html;
    if (angle.empty() || element_.descendantCount > 0 || has("src") || !(isOpen || isEmptyTag)) {
      return {};
    }
    const std::string field = fmt::format("<{0}float name=\"fovVertical\">{1}</{0}float>",
                                          element_.qname->prefix(), angle[0]);
    return {{extentOf(attribute), ""},
            isOpen ? Replacement{{&source_, element_.contentEnd()}, field}
                   : Replacement{{&source_, element_.end - 2, 2},
                                 fmt::format(">{}</{}>", field, element_.qname->written)}};
  }

  Repair asPair(std::string_view name, std::string_view first, std::string_view second,
                std::string_view firstDefault, std::string_view secondDefault) const {
    const std::string_view one = textOf(first, firstDefault);
    const std::string_view other = textOf(second, secondDefault);
    const auto isWord = [](std::string_view text) {
      return !text.empty() &&
             std::ranges::all_of(text, [](char c) { return isLetter(c) || c == '-'; });
    };
    return isWord(one) && isWord(other)
               ? replaced({first, second}, name, fmt::format("{} {}", one, other))
               : Repair();
  }

  Node& node_;
  const Source& source_;
  const syntax::Element& element_;
};

}  // namespace

void noteVersion4Markup(Node& node) { Version4Markup(node).check(); }

}  // namespace worldc::xml3d
