#include "worldc/validator/veml/structure.h"

#include <algorithm>
#include <unordered_set>

#include <fmt/core.h>

#include "worldc/format/support/parallel.h"
#include "worldc/format/support/text.h"
#include "worldc/validator/schema/wording.h"
#include "worldc/validator/syntax/rewriting.h"

namespace worldc::veml {
namespace {

using schema::Violation;
using schema::ViolationKind;

/// Without these there is no world. Anything else that the schema requires has a default.
constexpr auto kEssential =
    words("metadata", "environment", "title", "background", "transform", "mesh-name", "image-file",
          "audio-file", "tag", "sun-entity-tag", "length", "width", "height");

/// What WebVerse reads beyond the schema, as `owner/name`.
constexpr auto kPlayerExtensions =
    words("metadata/mode", "metadata/voice", "entity/anchor", "synchronizationservice/tag",
          "controlflags/gravity-enabled", "controlflags/wasd-motion-enabled",
          "controlflags/mouse-look-enabled", "controlflags/jump-enabled",
          "controlflags/movement-speed", "controlflags/look-speed", "controlflags/avatar-entity",
          "controlflags/rig-offset", "lite-fog/fog-enabled");

bool isEssential(const Violation& violation) {
  return violation.owner->is("transform") || violation.owner->is("background") ||
         std::ranges::count(kEssential, violation.expected.front()) != 0;
}

/// What becomes of a world in WebVerse without something that worldc has a default for.
std::string_view lossInWebverse(std::string_view missing, bool misspelt) {
  if (missing == "font-size" || (missing == "text" && misspelt)) {
    return "without it WebVerse shows no text";
  }
  return std::ranges::count(words("layer", "layer-masks", "specular"), missing) != 0
             ? "without it WebVerse fails on the terrain"
             : "";
}

std::string_view subjectOf(const Violation& violation) {
  return violation.child ? violation.child->name() : violation.attribute->name();
}

/// The type's name in the given version, or as it would be there.
std::string typeNameIn(Version version, std::string_view name) {
  return fmt::format("{}{}", shortTypeName(name), version < Version::V30 ? kOldTypeSuffix : "");
}

/// The first version after `current` of whose schema `knows` holds.
template <class Predicate>
std::optional<Version> firstLaterVersion(Version current, Predicate knows) {
  // Most unknown names are in no version, which the latest shows without loading the others.
  if (current == kLatestVersion || !knows(kLatestVersion)) {
    return std::nullopt;
  }
  Version version = current;
  do {
    version = static_cast<Version>(static_cast<int>(version) + 1);
  } while (!knows(version));
  return version;
}

class StructureReporter {
 public:
  explicit StructureReporter(const Document& document)
      : source_(document.source), version_(document.version) {}

  std::optional<Finding> findingFor(const Violation& violation) const {
    Finding finding = schema::describeViolation(source_, violation);
    if (finding.code == Code::BadBehaviour) {
      return finding;
    }
    switch (violation.kind) {
      case ViolationKind::UnknownType: explainType(violation, finding); break;
      case ViolationKind::UnknownElement:
      case ViolationKind::UnknownAttribute: explainUnknown(violation, finding); break;
      case ViolationKind::MisplacedElement:
        finding.fix = syntax::sortChildren(source_, *violation.owner, violation.expected);
        break;
      case ViolationKind::RepeatedElement:
        if (std::ranges::any_of(violation.child->subtree(),
                                [](const syntax::Element& inner) { return inner.is("entity"); })) {
          finding.code = Code::UnknownSubtree;
          finding.help = "the entities in it would be lost; move them into the first one";
        }
        break;
      case ViolationKind::StrayText:
        if (violation.owner->is("background") && violation.owner->descendantCount == 0) {
          return std::nullopt;  // That it lacks a <color> says it all.
        }
        break;
      case ViolationKind::MissingElement:
      case ViolationKind::MissingAttribute: return gradeMissing(violation, std::move(finding));
      default: break;
    }
    return finding;
  }

 private:
  std::string newerHelp(Version since) const {
    return fmt::format("it was added in VEML {}, but this file is VEML {}", wordFor(since),
                       wordFor(version_));
  }

  void explainType(const Violation& violation, Finding& finding) const {
    if (!violation.owner->is("entity") ||
        std::ranges::count(violation.expected, schema::typeNameOf(*violation.owner)) != 0) {
      return;
    }
    const std::string_view written = schema::typeNameOf(*violation.owner);
    const auto knows = [&](Version version) {
      return grammarOf(version).schema().findType(typeNameIn(version, written)) != nullptr;
    };
    const std::string meant = typeNameIn(version_, written);
    if (std::ranges::count(violation.expected, meant) != 0) {
      finding.help = fmt::format("VEML {} calls it '{}'", wordFor(version_), meant);
      const std::string_view text = finding.place.text();
      const std::string_view prefix = syntax::prefixOf(text);
      if (text == written) {
        finding.fix = {{finding.place, meant}};
      } else if (!source_.tree.namespaceOf(*violation.owner, prefix)) {
        finding.help += fmt::format(", and the prefix {} is not declared",
                                    quote(prefix.substr(0, prefix.size() - 1)));
        finding.fix = {{finding.place, std::string(violation.owner->qname->prefix()) + meant}};
      }
    } else if (const auto since = firstLaterVersion(version_, knows)) {
      finding.help = newerHelp(*since);
    } else if (finding.help.empty()) {
      const std::string primitive =
          typeNameIn(version_, std::string(shortTypeName(written)) + "mesh");
      finding.help = didYouMean(primitive, violation.expected);
    }
    if (finding.help.empty()) {
      finding.help = "expected " + listWords(violation.expected);
    }
  }

  void explainUnknown(const Violation& violation, Finding& finding) const {
    const syntax::Element& owner = *violation.owner;
    const std::string_view name = subjectOf(violation);
    if (shortTypeName(schema::typeNameOf(owner)) == "terrain" && !owner.attribute("heights") &&
        nearestWord(name, words("heights"))) {
      finding.code = Code::MissingAttribute;
      finding.message += ", so the terrain would be flat";
      finding.help = "the heights go in the attribute 'heights'";
      return;
    }
    if (violation.likelyElement == "entity") {
      finding.breaks = Player::Webverse;
    }
    if (owner.is("veml") && name == "entity") {
      finding.help = "move it into <environment>";
    }
    const bool playerReads = version_ == kLatestVersion || owner.is("lite-fog");
    if (playerReads &&
        std::ranges::count(kPlayerExtensions, fmt::format("{}/{}", owner.name(), name)) != 0) {
      finding.code = Code::PlayerExtension;
      finding.message =
          fmt::format("'{}' is not in the schema of VEML {}, though WebVerse reads it", name,
                      wordFor(version_));
      finding.help.clear();
      return;
    }
    if (owner.is("lite-fog") && name == "enabled") {
      finding.help = "write 'fog-enabled', which is how worldc reads it";
      if (violation.attribute && !owner.attribute("fog-enabled")) {
        finding.fix = {{finding.place, "fog-enabled"}};
      }
      return;
    }
    const auto knows = [&](Version version) {
      const schema::Schema& schema = grammarOf(version).schema();
      const std::string_view type = schema::typeNameOf(owner);
      const schema::SchemaType* ownerType =
          schema.findType(owner.is("entity") ? typeNameIn(version, type)
                                             : std::string(type.empty() ? owner.name() : type));
      return ownerType &&
             (violation.child ? ownerType->findChild(violation.child->space(), name) != nullptr
                              : ownerType->findAttribute(name) != nullptr);
    };
    if (const auto since = firstLaterVersion(version_, knows)) {
      finding.help = newerHelp(*since);
    }
  }

  static std::optional<Finding> gradeMissing(const Violation& violation, Finding finding) {
    const syntax::Element& owner = *violation.owner;
    const std::string_view missing = violation.expected.front();
    if (isEssential(violation)) {
      return finding;
    }
    if (violation.attribute && violation.attribute->name() == "font_size") {
      return Finding{Code::UnknownAttribute, finding.place,
                     "'font_size' is read as 'font-size', but WebVerse ignores it",
                     "write 'font-size'"}
          .breaking(Player::Webverse)
          .fixedBy({{finding.place, "font-size"}});
    }
    const bool slip = violation.child != nullptr || violation.attribute != nullptr;
    const bool masksMiscounted = (missing == "layer-masks" && owner.child("layer")) ||
                                 (missing == "layer" && !trim(masksOf(owner)).empty());
    if (masksMiscounted) {
      // Without a slip to point at, the terrain's own rule has more to say.
      return slip ? std::optional(finding) : std::nullopt;
    }
    if (violation.attribute) {
      finding.code = Code::UnknownAttribute;
    } else {
      const bool losesContent = violation.child && violation.child->descendantCount > 0;
      finding.code = losesContent ? Code::UnknownSubtree : Code::DefaultAssumed;
    }
    const std::string_view loss = lossInWebverse(missing, slip);
    finding.breaks = loss.empty() ? Player::None : Player::Webverse;
    if (!slip) {
      finding.help =
          fmt::format("the schema requires it; {}",
                      loss.empty() ? "players ignore the omission or use a default" : loss);
    }
    return finding;
  }

  static std::string_view masksOf(const syntax::Element& terrain) {
    const syntax::Element* masks = terrain.child("layer-masks");
    return masks ? masks->text : "";
  }

  const Source& source_;
  Version version_;
};

}  // namespace

Mistyped reportStructure(const Document& document, const ReadContext& context) {
  const StructureReporter reporter(document);
  constexpr std::size_t kViolationsPerTask = 1024;
  const std::vector<Violation>& violations = document.validation.violations;
  std::vector<Faults> faults(violations.size() / kViolationsPerTask + 1);
  parallelForRanges(
      violations.size(), kViolationsPerTask, context.threads,
      [&](std::size_t first, std::size_t end) {
        Faults& own = faults[first / kViolationsPerTask];
        own.reserve(end - first);
        for (const Violation& violation : std::span(violations).subspan(first, end - first)) {
          if (auto finding = reporter.findingFor(violation)) {
            own.push_back(std::move(*finding));
          }
        }
      });
  for (Faults& some : faults) {
    context.findings.reportAll(std::move(some));
  }
  Mistyped mistyped;
  for (const Violation& violation : violations) {
    if (violation.kind == ViolationKind::UnknownType ||
        violation.kind == ViolationKind::MissingType) {
      mistyped.insert(violation.owner);
    }
  }
  return mistyped;
}

}  // namespace worldc::veml
